#pragma once

#include "Apps/Cli/Options.h"

// One function for each subcommand. Each throws a UserError for invalid input.
namespace octadrift::cli {

void runRenderCommand(const Options& options);
void runCurveCommand(const Options& options);
void runNotesCommand(const Options& options);
void runWavetableCommand(const Options& options);
void runSaveCommand(const Options& options);
void runPictureCommand(const Options& options);

void runFindCommand(const Options& options);
void runParamsCommand(const Options& options);
void runPresetsCommand(const Options& options);
void runPluginsCommand(const Options& options);

} // namespace octadrift::cli
