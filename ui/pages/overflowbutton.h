#pragma once

#include "ui/document/document.h"

#include <QToolButton>

namespace nodefit {

/// Shows the chance that a full node of the default choice overflows, and asks for the mix of users behind it.
/// It is hidden unless the plan is oversubscribed.
class OverflowButton : public QToolButton {
    Q_OBJECT

public:
    explicit OverflowButton(Document& document);

private:
    void follow();
    void askForMix();

    Document& m_document;
};

} // namespace nodefit
