#pragma once

#include "core/model/constraints.h"
#include "core/units/resources.h"

namespace nodefit {

// Labels, taints and selectors as kubectl spells them. Each parser keeps to Kubernetes' rules, and throws InputError
// with a spelling that works.

QString parseLabelKey(const QString& text);
QString parseLabelValue(const QString& text);
/// "pool=general, tier=web".
Labels parseLabels(const QString& text);
QString formatLabels(const Labels& labels);

TaintEffect parseEffect(const QString& text);
QString formatEffect(TaintEffect effect);
/// "sku=gpu:NoSchedule", or "gpu:NoSchedule" without a value.
Taint parseTaint(const QString& text);
QString formatTaint(const Taint& taint);
/// As a taint, but the value and the effect may be left out to match any, and the key may be "*".
Toleration parseToleration(const QString& text);
QString formatToleration(const Toleration& toleration);

/// By the name that a pod's spec gives it, such as NotIn.
Requirement::Operator parseOperator(const QString& text);
QString formatOperator(Requirement::Operator op);
/// Throws InputError unless its key, and its values for its operator, are right.
Requirement checked(Requirement requirement);
/// "pool=general, zone in (a, b), tier notin (db), gpu, !spot, generation>4".
SelectorTerm parseSelector(const QString& text);
QString formatRequirement(const Requirement& requirement);
QString formatSelector(const SelectorTerm& term);

/// "8080" or "53/udp", as "8080/TCP" or "53/UDP".
QString parseHostPort(const QString& text);
qint64 parsePriority(const QString& text);
/// Huge pages, or a name with a domain.
Resource parseExtendedName(const QString& text);

} // namespace nodefit
