#include "Apps/Cli/Commands.h"
#include "Apps/Cli/Terminal.h"
#include "Hosting/PluginFormats.h"
#include "Model/Text.h"
#include "Model/UserError.h"
#include "Model/Utf8.h"

#include <CLI/CLI.hpp>

namespace octadrift::cli {
namespace {

constexpr int failureExitCode = 1;
constexpr int usageExitCode = 2;

std::string getExampleCommand(const std::string& command) {
    static const std::map<std::string, std::string> examples{
        {"render",
         R"(--preset Footstep --hold 0.2 --seeds 1:20 --vary 0.5 --loudness -20 -o "step-{seed:2}.ogg")"},
        {"curve", "--set lane1_cc=74 lane1_sync=1/4 --bars 16 -o cutoff.mid"},
        {"notes", R"(--preset "Wandering Melody" --bars 8 -o melody.mid)"},
        {"wavetable", R"(--preset "Glass Choir" -o choir.wav)"},
        {"save", "--preset Wind --set osc1_seed=7 -o Gale.octadrift"},
        {"picture", R"(--preset "Rising Tide" --select lane1 -o editor.png)"},
        {"find", "--set lane1_sync=1/1 --point 0:-1 8:0 16:1"},
        {"params", "--fx --json"},
        {"presets", "--fx"},
        {"plugins", "--json"}};
    return "octadrift " + command + " " + examples.at(command);
}

/// Declares every subcommand and option to CLI11. `run` parses the arguments and executes the subcommand.
class CommandLineParser {
public:
    CommandLineParser() {
        app.set_version_flag("--version", "Octadrift " OCTADRIFT_VERSION);
        app.require_subcommand(0, 1);

        addTimedCommand("render", "Render the instrument or the effect to audio", "OUT.wav|flac|aiff|ogg",
                        runRenderCommand);
        currentCommand->add_option("--note", options.notes, "Hold this note, such as 60 or C4 (default 60)")
            ->type_name("N");
        addTextOption("--midi", options.midi, "FILE", "Play a MIDI file");
        addChannelOption();
        addTextOption("--hold", options.hold, "S",
                      "Release the notes after S seconds, and end when the output has decayed to silence");
        addTextOption("--input", options.input, "FILE",
                      "Process an audio file with the effect (- for standard input)");
        addTextOption("--sidechain", options.sidechain, "FILE",
                      "The sidechain input for the effect's follower");
        addTextOption("--bits", options.bits, "16|24|32", "Bit depth (default: the format's maximum)");
        currentCommand->add_flag("--tail", options.tail,
                                 "Append the effect's tail after the end of the input");
        currentCommand->add_flag("--dither", options.dither,
                                 "Add triangular dither to a 16-bit or 24-bit file");
        currentCommand->add_flag("--mono", options.mono, "Write one channel");
        addTextOption("--loudness", options.loudness, "LUFS", "Set the integrated loudness, such as -20");
        addSeedOptions();
        currentCommand->add_flag("--loop", options.loop, "Render a seamless loop");

        addTimedCommand("curve", "Export a lane's curve", "OUT.wav|csv|mid", runCurveCommand);
        addTextOption("--lane", options.lane, "N", "The lane number (default 1)");

        addTimedCommand("notes", "Export the melody that the lanes generate", "OUT.mid", runNotesCommand);
        currentCommand->add_option("--note", options.notes, "Hold this key, for notes=keys")->type_name("N");
        addTextOption("--midi", options.midi, "FILE", "Read the held keys and the tempo from a MIDI file");
        addChannelOption();

        addFileCommand("wavetable", "Export an oscillator as a wavetable along Morph", "OUT.wav",
                       runWavetableCommand);
        addTextOption("--osc", options.oscillator, "N", "The oscillator number (default 1)");
        addTextOption("--frames", options.frames, "N", "The number of frames, up to 256 (default 64)");

        addFileCommand("save", "Save the patch as a preset", "OUT.octadrift", runSaveCommand);
        addTextOption("--name", options.name, "NAME",
                      "The preset's name (default: that of --preset, or the file's)");
        addSeedOptions();

        addFileCommand("picture", "Render the editor to an image", "OUT.png", runPictureCommand);
        addTextOption("--select", options.select, "osc1|lane1|...",
                      "The generator and pages to show, separated by commas: lane2,output,env");
        addTextOption("--scale", options.scale, "X", "The zoom, from 0.75 to 2 (default 1)");
        addTextOption("--size", options.size, "WxH", "The window's size in pixels, such as 1920x1080");
        addTextOption("--bar", options.bar, "N", "The bar in which the play head is (default 19)");

        addListCommand("find", "Find the seeds whose curves best fit the given points", runFindCommand);
        addPatchOptions();
        addTextOption("--bpm", options.bpm, "B", "The tempo (default: the patch's)");
        addTextOption("--lane", options.lane, "N", "The lane number (default 1)");
        currentCommand->add_option("--point", options.points, "A target value for the lane, from -1 to 1")
            ->type_name("BEAT:VALUE")
            ->required();
        addTextOption("--count", options.count, "N", "The number of seeds to print (default 6)");

        addListCommand("params", "List the parameters", runParamsCommand);
        currentCommand->add_flag("--markdown", options.markdown, "Print the manual's reference page");
        addTextOption("--plugin", options.plugin, "ID|NAME", "List the parameters of this installed plug-in");
        addListCommand("presets", "List the presets", runPresetsCommand);
        addListCommand("plugins", "List the installed plug-ins that the slot can host", runPluginsCommand);
        currentCommand->add_flag("--rescan", options.rescan,
                                 "Scan every file again, even if it has not changed");

        std::string examplesText = "Examples:";
        for (const CLI::App* subcommand : app.get_subcommands(nullptr))
            examplesText += "\n  " + getExampleCommand(subcommand->get_name());
        app.footer(examplesText);
    }

    int run(int argumentCount, char** arguments) {
        try {
            app.parse(argumentCount, arguments);
        } catch (const CLI::Success& success) {
            return app.exit(success);
        } catch (const CLI::ParseError& error) {
            const std::vector<std::string> unknownArguments = app.remaining(true);
            if (unknownArguments.empty())
                return reportError(error.what(), usageExitCode);
            return reportError("unexpected " + quoteText(unknownArguments.front()) + "; see octadrift --help",
                               usageExitCode);
        }
        if (app.get_subcommands().empty())
            return reportError("name a command; see octadrift --help", usageExitCode);
        return 0;
    }

    static int reportError(const std::string& message, int exitCode) {
        std::cerr << "octadrift: " << escapeControlCodes(message) << '\n';
        return exitCode;
    }

private:
    using Action = void (*)(const Options&);

    void addCommand(const char* name, const char* summary, Action action) {
        currentCommand = app.add_subcommand(name, summary);
        currentCommand->footer("Example:\n  " + getExampleCommand(name));
        currentCommand->callback([this, action] { action(options); });
        currentCommand->add_flag("--fx", options.fx, "Use Octadrift FX, not the instrument");
    }

    void addTextOption(const char* name, OptionalText& value, const char* typeName, const char* help) {
        currentCommand
            ->add_option_function<std::string>(
                name, [&value](const std::string& argument) { value = argument; }, help)
            ->type_name(typeName);
    }

    void addListCommand(const char* name, const char* summary, Action action) {
        addCommand(name, summary, action);
        currentCommand->add_flag("--json", options.json, "Print JSON");
    }

    void addFileCommand(const char* name, const char* summary, const char* outputSyntax, Action action) {
        addCommand(name, summary, action);
        currentCommand->add_option("-o,--output", options.output, "The file to write")
            ->type_name(outputSyntax)
            ->required();
        addPatchOptions();
        currentCommand
            ->add_option("--ramp", options.ramps,
                         "Automate a parameter over the length, or between two song times")
            ->type_name("KEY=FROM:TO[@START:END]");
    }

    void addChannelOption() {
        currentCommand
            ->add_option("--channel", options.channels, "Read only these channels of --midi, from 1 to 16")
            ->type_name("N");
    }

    void addSeedOptions() {
        addTextOption("--seeds", options.seeds, "FROM:TO",
                      "Write a file for each number, which is added to every seed and replaces {seed} or "
                      "{seed:3} in OUT");
        addTextOption("--vary", options.vary, "AMOUNT",
                      "With --seeds, also randomise the parameters by this amount, from 0 to 1");
    }

    void addPatchOptions() {
        addTextOption("--preset", options.preset, "NAME|FILE", "Start from a preset (default: Init)");
        addTextOption("--scl", options.scl, "FILE", "Tune the instrument to a Scala scale");
        addTextOption("--kbm", options.kbm, "FILE", "Map the scale to MIDI keys with a Scala keyboard map");
        currentCommand->add_option("--set", options.assignments, "Set a parameter; see octadrift params")
            ->type_name("KEY=VALUE");
        addTextOption("--plugin", options.plugin, "ID|NAME",
                      "Host this plug-in in the slot; see octadrift plugins");
        currentCommand
            ->add_option("--map", options.mappings,
                         "Map plugin_paramN to a hosted parameter; see octadrift params --plugin")
            ->type_name("N=PARAMETER");
        currentCommand
            ->add_option("--order", options.order,
                         "List the rack's modules first to last, such as reverb drive")
            ->type_name("KEY")
            ->delimiter(',');
        currentCommand->add_option("--route", options.routes, "Add a route, such as lane1:level:0.05")
            ->type_name("SOURCE:TARGET:AMOUNT");
        currentCommand->add_option("--pin", options.pins, "Add a pin, such as lane1:64:1 or lane1:0:-0.2:0.2")
            ->type_name("LANE:BEAT:LOW[:HIGH[:BEND]]");
    }

    /// Adds a file command that renders over time, with the length, tempo and sample rate options.
    void addTimedCommand(const char* name, const char* summary, const char* outputSyntax, Action action) {
        addFileCommand(name, summary, outputSyntax, action);
        addTextOption("--seconds", options.seconds, "S",
                      "The length (default: the input's, the MIDI file's, or 4)");
        addTextOption("--bars", options.bars, "N",
                      "The length in bars, of the MIDI file's signature or else 4/4");
        addTextOption("--start", options.start, "S", "The song position of the first sample (default 0)");
        addTextOption("--bpm", options.bpm, "B", "The tempo (default: the MIDI file's, or the patch's)");
        addTextOption("--sample-rate", options.sampleRate, "HZ", "Default: the input's, or 48000");
        addTextOption("--block", options.block, "N", "The block size in samples (default 256)");
    }

    CLI::App app{"Fractal noise as a modulator and an oscillator.", "octadrift"};
    CLI::App* currentCommand = nullptr; ///< The subcommand to which options are being added.
    Options options;
};

} // namespace
} // namespace octadrift::cli

int main(int argumentCount, char** arguments) {
    using namespace octadrift::cli;
    try {
        enableUtf8Output();
        installSignalHandlers();
        const juce::ScopedJuceInitialiser_GUI juceLifetime;
        // Keeps what the formats have read from one hosted instance to the next.
        const juce::SharedResourcePointer<octadrift::PluginFormats> pluginFormats;
        const int exitCode = CommandLineParser().run(argumentCount, arguments);
        exitIfInterrupted();
        return std::cout.flush()
                   ? exitCode
                   : CommandLineParser::reportError("cannot write to standard output", failureExitCode);
    } catch (const std::bad_alloc&) {
        return CommandLineParser::reportError("out of memory", failureExitCode);
    } catch (const std::exception& error) {
        exitIfInterrupted();
        return CommandLineParser::reportError(error.what(), failureExitCode);
    }
}
