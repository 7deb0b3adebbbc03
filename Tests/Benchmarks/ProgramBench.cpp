#include "Apps/PluginProcessor.h"
#include "Benchmarks/Bench.h"
#include "Gui/Editor.h"
#include "Gui/EditorContent.h"
#include "Presets/PresetLibrary.h"
#include "Support/Canvas.h"

#include <fstream>

namespace octadrift::bench {
namespace {

/// Returns 0 on systems without /proc.
double getResidentMegabytes() {
    double totalPages = 0.0;
    double residentPages = 0.0;
    std::ifstream("/proc/self/statm") >> totalPages >> residentPages;
    return residentPages * 4096.0 / 1e6;
}

/// Runs `command`, and returns its peak memory use. The measurement needs GNU time.
double measurePeakMegabytes(juce::StringArray command) {
    if (juce::File("/usr/bin/time").existsAsFile() && juce::File("/proc").exists())
        command.strings.insertArray(0, std::array<juce::String, 3>{"/usr/bin/time", "-f", "%M"}.data(), 3);
    juce::ChildProcess process;
    process.start(command);
    const juce::String output = process.readAllProcessOutput();
    if (output.contains("octadrift:"))
        throw std::runtime_error(output.toStdString());
    return output.getDoubleValue() / 1000.0;
}

double measureMilliseconds(const std::function<void()>& work) {
    const double start = juce::Time::getMillisecondCounterHiRes();
    work();
    return juce::Time::getMillisecondCounterHiRes() - start;
}

} // namespace

void benchmarkInstances() {
    constexpr int instanceCount = 50;
    std::vector<std::unique_ptr<PluginProcessor>> processors;
    for (const Product product : {Product::instrument, Product::fx}) {
        const std::string state = writeDocument(loadStartupPreset(product));
        const auto addInstance = [&] {
            PluginProcessor& processor = *processors.emplace_back(std::make_unique<PluginProcessor>(product));
            processor.setStateInformation(state.data(), static_cast<int>(state.size()));
            processor.prepareToPlay(48000, 256);
        };
        const std::string name(getDisplayName(product));
        const double initialMegabytes = getResidentMegabytes();
        reportValue(name + ", the first in the process", measureMilliseconds(addInstance), "ms", 20);
        reportValue(name + ", each of 50 more", measureMilliseconds([&] {
                                                    for (int index = 0; index < instanceCount; ++index)
                                                        addInstance();
                                                }) / instanceCount,
                    "ms", 20);
        reportValue(name + ", memory of each",
                    (getResidentMegabytes() - initialMegabytes) / (instanceCount + 1), "MB", 20);
    }
}

void benchmarkLinks() {
    for (const int groupCount : {1, 10, 100}) {
        std::vector<std::unique_ptr<Processor>> processors;
        std::vector<std::string> groupIds(groupCount);
        std::ranges::generate(groupIds, LinkStorage::createId);
        for (int index = 0; index < 100; ++index)
            processors.emplace_back(std::make_unique<Processor>(Product::fx))
                ->loadDocument(
                    {makeEffectPatch(), {}, {.links = {{{groupIds[index % groupCount], "Benchmark"}}}}});
        // Each call is one tick of every instance's timer, which runs at 20 Hz.
        const auto runTimers = [&processors] {
            for (const std::unique_ptr<Processor>& processor : processors)
                processor->flushHostNotifications();
        };
        runTimers();
        constexpr int tickMs = 50, tickCount = 120;
        double busyMs = 0.0;
        for (int tick = 0; tick < tickCount; ++tick) {
            juce::Thread::sleep(tickMs);
            busyMs += measureMilliseconds(runTimers);
        }
        reportValue("100 idle instances in " + std::to_string(groupCount) + " groups",
                    100.0 * busyMs / (tickMs * tickCount), "% of a core", 1);
    }
}

void benchmarkEditor() {
    const Patch complexPatch =
        makeInstrumentPatch("lane1_octaves=12 lane1_persistence=0.8 lane1_lacunarity=1.3 "
                            "lane1_kind=opensimplex lane1_loop=8 osc1_octaves=12 osc1_lacunarity=1.4 "
                            "osc1_fray=0.5 osc1_evolve=1 filter_type=lowpass lane1:filter_cutoff:0.2 "
                            "lane2:lane1_morph:0.2 lane3:osc1_octaves:0.1 lane4:level:0.1");
    Patch pinnedPatch = loadStartupPreset(Product::instrument).patch;
    pinnedPatch.pins.setLanePins(0, {});
    for (int index = 0; index < maxPinsPerLane; ++index)
        pinnedPatch.pins.addPin(0, {0.125 * index, -0.5F, index % 2 == 0 ? 0.0F : 1.0F, 0.2F});
    pinnedPatch.values[getLaneParam(0, LaneKey::pinLoop)] = 32.0F;
    Patch routedPatch = loadStartupPreset(Product::instrument).patch;
    for (const ParameterSpec& spec : routedPatch.getTable().getSpecs())
        if (spec.isRoutable &&
            (spec.section == Section::osc1 || spec.section == Section::lane1 || spec.page == Page::filter) &&
            !routedPatch.routes.back().isConnected())
            routedPatch.connectRoute({getLaneSource(laneCount - 1), spec.id}, 0.1F);
    for (const auto& [name, patch] : {std::pair("The starter", loadStartupPreset(Product::instrument).patch),
                                      {"12 busy octaves", complexPatch},
                                      {"256 pins", pinnedPatch},
                                      {"Every knob moving", routedPatch}}) {
        for (const Generator generator : {Generator::lane1, Generator::osc1}) {
            for (const auto& [scale, width, height] :
                 {std::tuple(1.0F, 1400, 830), {1.0F, 2560, 1440}, {1.75F, 2560, 1440}}) {
                ProcessorFixture fixture(patch, {.voiceCount = 4, .blockSize = 1600});
                fixture.processor.setEditorLayout(scale, static_cast<float>(width) / scale,
                                                  static_cast<float>(height) / scale);
                Editor window(fixture.processor);
                test::Canvas canvas(window);
                window.getSession().selection.selectGenerator(generator);
                fixture.processor.getEditorLink().setEditorVisible(true);
                const auto processBlock = [&] {
                    fixture.prepareNextBlock();
                    fixture.process();
                };
                const auto runFrame = [&](bool isFullRepaint) {
                    return Timings::measure(
                               [&] {
                                   window.getSession().refresh();
                                   canvas.paint(isFullRepaint);
                               },
                               30, processBlock)
                               .getMean() /
                           1e6;
                };
                const std::string rowName = std::string(name) + ", " +
                                            std::string(getDisplayName(generator)) + " at " +
                                            std::to_string(juce::roundToInt(100.0F * scale)) + "%, " +
                                            std::to_string(width) + " wide";
                reportValue(rowName + ": a frame", runFrame(false), "ms", 1000.0 / 240.0);
                reportValue(rowName + ": the whole window", runFrame(true), "ms");
            }
        }
    }
    for (const char* page : {"notes", "particles", "chorus", "reverb", "spectral"}) {
        ProcessorFixture fixture(
            makeInstrumentPatch("notes=scale notes_step=1/32 particles_level=0 spectral=on chorus=on "
                                "reverb=on lane3:reverb_decay:0.2"),
            {.voiceCount = 4, .blockSize = 1600});
        fixture.processor.setEditorLayout(1.0F, 2560.0F, 1440.0F);
        Editor window(fixture.processor);
        test::Canvas canvas(window);
        window.getContent().showByName(page);
        fixture.processor.getEditorLink().setEditorVisible(true);
        const auto runFrame = [&] {
            window.getSession().refresh();
            canvas.paint(false);
        };
        const auto processBlock = [&] {
            fixture.prepareNextBlock();
            fixture.process();
        };
        reportValue(std::string("A frame 2560 wide, with the page of ") + page,
                    Timings::measure(runFrame, 30, processBlock).getMean() / 1e6, "ms", 1000.0 / 240.0);
    }
    Processor processor(Product::instrument);
    reportValue("Opening the editor",
                Timings::measure([&] { const Editor window(processor); }, 9).getMean() / 1e6, "ms");
}

void benchmarkBrowser() {
    const juce::TemporaryFile directory;
    directory.getFile().createDirectory();
    Document document = loadStartupPreset(Product::instrument);
    for (int index = 0; index < 10000; ++index) {
        document.info.name = "Pad " + std::to_string(index);
        directory.getFile()
            .getChildFile(toJuce(document.info.name) + presetExtension)
            .replaceWithText(toJuce(writeDocument(document)));
    }
    PluginProcessor processor(Product::instrument);
    Editor window(processor);
    PresetLibrary library(Product::instrument, directory.getFile());
    RenameDialog renameDialog(window.getSession(), library);
    PresetBrowser presetBrowser(window.getSession(), library, renameDialog);
    const auto waitWhile = [](const std::function<bool()>& isBusy, const std::function<void()>& poll) {
        for (; isBusy(); poll())
            juce::Thread::sleep(1);
    };
    for (const std::string passLabel : {"first", "again"}) {
        reportValue("Opening the browser on 10,000 presets, " + passLabel,
                    measureMilliseconds([&] { presetBrowser.open(); }), "ms", 100);
        reportValue("Until all of them are listed, " + passLabel, measureMilliseconds([&] {
                        waitWhile([&] { return library.isScanning(); }, [&] { presetBrowser.update(); });
                    }),
                    "ms");
    }
    directory.getFile().deleteRecursively();
    reportValue("Vary on the starter, with a window that stays live", measureMilliseconds([&] {
                    window.getSession().jobs.startVariation();
                    waitWhile([&] { return window.getSession().jobs.isVarying(); },
                              [&] { window.getSession().refresh(); });
                }),
                "ms");
}

void benchmarkCommandLine() {
    const juce::File program =
        juce::File::getSpecialLocation(juce::File::currentExecutableFile).getSiblingFile("octadrift");
    const juce::TemporaryFile input(".wav");
    const auto reportCommand = [&](const std::string& name, const juce::String& arguments,
                                   const juce::File& output, double seconds) {
        juce::StringArray commandTokens = juce::StringArray::fromTokens(arguments, " ", "");
        commandTokens.insert(0, program.getFullPathName());
        if (arguments.endsWith("--input"))
            commandTokens.add(input.getFile().getFullPathName());
        commandTokens.addArray({"-o", output.getFullPathName()});
        double megabytes = 0.0;
        const double milliseconds =
            measureMilliseconds([&] { megabytes = measurePeakMegabytes(commandTokens); });
        reportValue(name, milliseconds, "ms");
        if (seconds > 0.0)
            reportSpeed("  for each sample", 1e6 * milliseconds / (48000.0 * seconds), 0.0,
                        std::to_string(std::lround(megabytes)) + " MB at most");
    };
    const auto makeTemporaryFile = [](const char* extension) {
        return std::make_unique<juce::TemporaryFile>(extension);
    };
    reportCommand("render, the default 4 seconds", "render", makeTemporaryFile(".wav")->getFile(), 0);
    reportCommand("render, a minute", "render --preset Wind --seconds 60", input.getFile(), 60);
    reportCommand("render, an hour", "render --preset Wind --seconds 3600",
                  makeTemporaryFile(".wav")->getFile(), 3600);
    reportCommand("render, a minute to FLAC", "render --preset Wind --seconds 60",
                  makeTemporaryFile(".flac")->getFile(), 60);
    reportCommand("render, a minute through the effect", "render --preset Underwater --input",
                  makeTemporaryFile(".wav")->getFile(), 60);
    reportCommand("render, a loop", "render --preset Fire --loop --seconds 10",
                  makeTemporaryFile(".wav")->getFile(), 10);
    reportCommand("render, a minute to Ogg", "render --preset Wind --seconds 60",
                  makeTemporaryFile(".ogg")->getFile(), 60);
    reportCommand("render, a minute at a loudness", "render --preset Wind --seconds 60 --loudness -20",
                  makeTemporaryFile(".wav")->getFile(), 60);
    reportCommand("render, an hour at a loudness", "render --preset Wind --seconds 3600 --loudness -24",
                  makeTemporaryFile(".wav")->getFile(), 3600);
    const juce::TemporaryFile batchDirectory;
    batchDirectory.getFile().createDirectory();
    for (const std::string count : {"20", "1000"})
        reportCommand("render, " + count + " varied footsteps",
                      "render --preset Footstep --hold 0.2 --vary 0.5 --loudness -23 --seeds 1:" + count,
                      batchDirectory.getFile().getChildFile("{seed}.ogg"), 0);
    batchDirectory.getFile().deleteRecursively();
    for (const char* extension : {".wav", ".csv", ".mid"})
        reportCommand(std::string("curve, ten minutes to ") + extension, "curve --seconds 600",
                      makeTemporaryFile(extension)->getFile(), 600);
    reportCommand("notes, ten minutes", "notes --seconds 600", makeTemporaryFile(".mid")->getFile(), 600);
    reportCommand("wavetable, 256 frames", "wavetable --frames 256", makeTemporaryFile(".wav")->getFile(), 0);
    reportCommand("save", "save", makeTemporaryFile(".octadrift")->getFile(), 0);
    reportCommand("picture", "picture --preset Wind", makeTemporaryFile(".png")->getFile(), 0);
}

} // namespace octadrift::bench
