#include "driver/settings.h"

Settings settings_for_files(Arena *arena, const Settings *settings, const Strings *files)
{
    Settings copy = *settings;
    copy.rules = (Bitset){0};
    copy.wrappers = (Wrappers){0};
    Map seen = {0};
    vec_each (file, files) {
        const Config *config = configs_for(settings->configs, *file);
        if (!map_add_text(arena, &seen, config->path ? config->path : ""))
            continue;
        copy.rules = bitset_union(arena, copy.rules, configs_selected(settings->configs, *file));
        vec_each (wrapper, &config->wrappers)
            vec_push(arena, &copy.wrappers, *wrapper);
    }
    copy.rules = bitset_minus(arena, copy.rules, bitset_with(arena, (Bitset){0}, rule_count()));
    return copy;
}
