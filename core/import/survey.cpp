#include "core/import/survey.h"

#include "core/io/wording.h"
#include "core/plan/fields.h"
#include "core/plan/validation.h"

namespace nodefit {

void Survey::addListed(NodeType type)
{
    if (const auto known = m_listedAt.constFind(type.name); known != m_listedAt.cend()) {
        listed[*known] = std::move(type);
        return;
    }
    if (listed.size() >= mostNodeTypes)
        throw InputError(Tr::tr("more than %1 node types").arg(mostNodeTypes));
    m_listedAt.insert(type.name, listed.size());
    listed.append(std::move(type));
}

void checkImported(const NodeType& node, int line)
{
    try {
        // Through the plan's own fields, so that what is imported can be saved and opened again.
        NodeType copy;
        for (const Field<NodeType>& field : fieldsOf<NodeType>()) {
            if (!field.isDefault(node))
                field.assign(copy, field.text(node, Notation::file()), Notation::file());
        }
        validate({.nodes = {node}});
    } catch (const InputError& error) {
        throw InputError(cited(node.name) + ": " + error.cause(), line);
    }
}

} // namespace nodefit
