#include "ui/dialogs/movedialog.h"

#include "core/base/wording.h"
#include "core/present/messages.h"
#include "ui/widgets/dialogs.h"

#include <QMessageBox>
#include <QPushButton>

namespace nodefit {

namespace {

bool askForConsent(QWidget* parent, const MoveRefusal& refusal, MoveConsent& consent)
{
    QMessageBox box(QMessageBox::Warning, "nodefit", asSentence(describe(refusal.reason)),
                    QMessageBox::Cancel | QMessageBox::Yes, parent);
    box.setTextFormat(Qt::PlainText);
    box.button(QMessageBox::Yes)->setText(Tr::tr("&Move anyway"));
    if (refusal.lacksPool) {
        box.setDefaultButton(box.addButton(QMessageBox::Open));
        box.defaultButton()->setText(Tr::tr("&Add the pool to my file…"));
    }
    const int answer = box.exec();
    consent.isForced |= answer == QMessageBox::Yes;
    if (answer != QMessageBox::Open)
        return answer == QMessageBox::Yes;
    consent.poolsPath =
        askOpenPath(parent, Tr::tr("Open the file of eksctl or Karpenter"), Tr::tr("YAML (*.yaml *.yml)"));
    return !consent.poolsPath.isEmpty();
}

} // namespace

void moveOrAsk(QWidget* parent, const std::function<void(const MoveConsent&)>& move)
{
    for (MoveConsent consent;;) {
        try {
            move(consent);
            return;
        } catch (const MoveRefusal& refusal) {
            if (!askForConsent(parent, refusal, consent))
                return;
        }
    }
}

} // namespace nodefit
