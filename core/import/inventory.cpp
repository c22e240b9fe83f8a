#include "core/import/inventory.h"

#include "core/base/wording.h"
#include "core/model/validation.h"
#include "core/planfile/fields.h"

namespace nodefit {

void Inventory::addListed(Pool type)
{
    if (const auto known = m_listedAt.constFind(type.name); known != m_listedAt.cend()) {
        listed[*known] = std::move(type);
        return;
    }
    if (listed.size() >= maxNodeTypes)
        throw InputError(Tr::tr("more than %1 node types").arg(maxNodeTypes));
    m_listedAt.insert(type.name, listed.size());
    listed.append(std::move(type));
}

void checkImported(const Pool& node, int line)
{
    try {
        // Through the plan's own fields, so that what is imported can be saved and opened again.
        Pool copy;
        for (const Field<Pool>& field : fieldsOf<Pool>()) {
            if (!field.isDefault(node))
                field.assign(copy, field.text(node, Notation::file()), Notation::file());
        }
        validate({.nodes = {node}});
    } catch (const InputError& error) {
        throw InputError(cited(node.name) + ": " + error.cause(), line);
    }
}

} // namespace nodefit
