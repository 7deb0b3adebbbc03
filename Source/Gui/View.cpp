#include "Gui/View.h"

namespace octadrift {

View::View(EditorSession& owner) : session(owner) {
    session.views.push_back(this);
}

unsigned View::getFrameStride() const {
    constexpr float maxPixelCount = 400000.0F;
    const float scale = getApproximateScaleFactorForComponent(this);
    return scale * scale * static_cast<float>(getWidth() * getHeight()) > maxPixelCount ? 2 : 1;
}

View::~View() {
    std::erase(session.views, this);
}

} // namespace octadrift
