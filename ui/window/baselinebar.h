#pragma once

#include "ui/document/document.h"
#include "ui/widgets/card.h"

namespace nodefit {

/// Above every page while there is a baseline: how much differs from it, and the way to the details.
class BaselineBar : public Card {
    Q_OBJECT

public:
    explicit BaselineBar(Document& document);

private:
    void follow();
    void showDetails();

    Document& m_document;
};

} // namespace nodefit
