#pragma once

class QWidget;

namespace nodefit {

void showQuickGuide(QWidget* parent);
void showAbout(QWidget* parent);

} // namespace nodefit
