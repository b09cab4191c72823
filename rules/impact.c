#include "rules/impact.h"

#include "support/text.h"

static const Impact IMPACTS[] = {
#include "rules/impact.inc"
    {0},
};

const Impact *impact_of(const char *rule)
{
    for (const Impact *impact = IMPACTS; impact->rule; impact++)
        if (text_equal(impact->rule, rule))
            return impact;
    return NULL;
}
