#include "driver/settings.h"

Bitset rules_for_files(Arena *arena, const Settings *settings, const Strings *files)
{
    Bitset rules = {0};
    const Config *last = NULL;
    vec_each (file, files) {
        const Config *config = configs_for(settings->configs, *file);
        if (config != last)
            rules = bitset_union(arena, rules, configs_selected(settings->configs, *file));
        last = config;
    }
    return bitset_minus(arena, rules, bitset_with(arena, (Bitset){0}, rule_count()));
}
