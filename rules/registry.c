#include "rules/rule.h"

static const Rule *const RULES[] = {
#define RULE(name) &(name),
#include "rule_list.h"
#undef RULE
};

size_t rule_count(void)
{
    return COUNT_OF(RULES);
}

const Rule *rule_at(size_t index)
{
    return RULES[index];
}

const Rule *rule_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(RULES); i++)
        if (text_equal(RULES[i]->name, name))
            return RULES[i];
    return NULL;
}
