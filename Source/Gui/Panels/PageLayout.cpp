#include "Gui/Panels/PageLayout.h"

namespace octadrift {

std::vector<PageInfo> getChainPages(Product product) {
    std::vector<PageInfo> pages;
    if (product == Product::instrument) {
        pages.push_back({.name = "Voice", .page = Page::voice});
        pages.push_back({.name = "Amp", .page = Page::amp, .view = StageView::envelope});
        pages.push_back({.name = "Env", .page = Page::env, .view = StageView::envelope});
    } else {
        pages.push_back({.name = "Input",
                         .page = Page::band,
                         .view = StageView::frequencyResponse,
                         .secondPage = Page::follower,
                         .aliases = {"band", "follower"}});
        pages.push_back({.name = "Wobble",
                         .page = Page::wobble,
                         .section = Section::wobble,
                         .summary = "tape wow and flutter"});
    }
    const auto filterIndex = std::ssize(pages);
    pages.push_back({"Filter", Page::filter, Section::filter, StageView::frequencyResponse});
#define MODULE(id, name, abbreviation, Class, view, summary)                                                 \
    pages.insert(isInVoice(Section::id, product) ? pages.begin() + filterIndex : pages.end(),                \
                 {name, Page::id, Section::id, StageView::view, {}, {#id}, summary});
#include "Model/Rows/Rack.inc"
#undef MODULE
    pages.push_back({.name = "Output", .page = Page::output, .view = StageView::spectrum});
    return pages;
}

std::vector<PageInfo> getGeneratorPages(Generator generator) {
    if (isLane(generator))
        return {{"Shape", Page::source},
                {"Time", Page::time},
                {"Link", Page::link},
                {.name = "MIDI / CV", .page = Page::send, .aliases = {"send"}}};
    if (generator == Generator::particles)
        return {{"Events", Page::events}, {"Motion", Page::source}};
    if (generator == Generator::bed)
        return {{"Bed", Page::source}};
    return {{"Tone", Page::source}, {"Tuning", Page::tuning}};
}

Param getHeaderParam(Product product) {
    return product == Product::instrument ? Param::output : Param::bypass;
}

} // namespace octadrift
