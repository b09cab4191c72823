#include "control/config.h"

#include "support/files.h"

#include <sys/stat.h>

typedef struct {
    Config config;
    Bitset selected;
    const char *error;
} Loaded;

struct Configs {
    Arena *arena;
    const Overrides *overrides;
    const Loaded *fixed; // stands in for every directory's, if set
    Map by_directory;
    Map exclusions;
    bool has_excluded;
    const char *error;
};

static const Loaded *load(Configs *configs, const char *path)
{
    Arena *arena = configs->arena;
    Loaded *loaded = arena_new(arena, Loaded, 0);
    loaded->error = path ? config_read(arena, path, &loaded->config) : NULL;
    Bitset configured = selection_apply(arena, &loaded->config.selection, default_rules(arena));
    loaded->selected = selection_apply(arena, &configs->overrides->selection, configured);
    return loaded;
}

Configs *configs_new(Arena *arena, const Overrides *overrides)
{
    Configs *configs = arena_new(arena, Configs, arena, overrides);
    if (overrides->file || overrides->is_isolated) {
        configs->fixed = load(configs, overrides->file);
        configs->error = configs->fixed->error;
    }
    return configs;
}

const char *configs_error(const Configs *configs)
{
    return configs->error;
}

static const char *config_in(Arena *arena, const char *directory)
{
    static const char *const names[] = {".cudalint.yaml", ".cudalint.yml"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *path = path_join(arena, directory, names[i]);
        struct stat status;
        if (lstat(path, &status) == 0) // so that a dangling link is an error, not silence
            return path;
    }
    return NULL;
}

static const Loaded *nearest(Configs *configs, const char *directory)
{
    if (configs->fixed)
        return configs->fixed;
    MapValue *slot = map_slot_text(configs->arena, &configs->by_directory, directory);
    if (!slot->constant) {
        const char *path = config_in(configs->arena, directory);
        const char *parent = path_directory(configs->arena, directory);
        slot->constant =
            path || text_equal(parent, directory) ? load(configs, path) : nearest(configs, parent);
    }
    return slot->constant;
}

// An error counts only in a file that applies to something, not in one that a nearer file hides.
static const Loaded *applied(Configs *configs, const char *directory)
{
    const Loaded *loaded = nearest(configs, directory);
    configs->error = configs->error ? configs->error : loaded->error;
    return loaded;
}

const Config *configs_for(Configs *configs, const char *path)
{
    return &applied(configs, path_directory(configs->arena, path))->config;
}

// Each directory on the way down is judged by the configuration around it, so a named file is
// excluded exactly when a walk from above would not reach it.
bool configs_exclude(Configs *configs, const char *path)
{
    enum {
        UNDECIDED,
        INCLUDED,
        EXCLUDED,
    };
    if (!configs)
        return false;
    MapValue *slot = map_slot_text(configs->arena, &configs->exclusions, path);
    if (slot->number == UNDECIDED) {
        slot->number = INCLUDED; // which ends the recursion at the root
        const char *directory = path_directory(configs->arena, path);
        if (configs_exclude(configs, directory) || patterns_match(&configs->overrides->excludes, path) ||
            patterns_match(&nearest(configs, directory)->config.excludes, path)) {
            slot->number = EXCLUDED;
            configs->has_excluded = true;
        }
    }
    return slot->number == EXCLUDED;
}

void configs_prepare(Configs *configs, const char *path)
{
    path = path_resolve(configs->arena, path);
    const char *directory = is_directory(path) ? path : path_directory(configs->arena, path);
    if (!configs_exclude(configs, directory))
        applied(configs, directory);
}

bool configs_have_excluded(const Configs *configs)
{
    return configs->has_excluded;
}

Strings configs_flags(Configs *configs, const char *path)
{
    Strings flags = {0};
    if (configs)
        strings_extend(configs->arena, &flags, &configs_for(configs, path)->flags);
    return flags;
}

const char *configs_directory(Configs *configs, const char *path)
{
    const char *file = configs ? configs_for(configs, path)->path : NULL;
    return file ? path_directory(configs->arena, file) : ".";
}

Bitset configs_selected(Configs *configs, const char *path)
{
    Arena *arena = configs->arena;
    Bitset selected = applied(configs, path_directory(arena, path))->selected;
    return configs->overrides->reviews_fixes ? bitset_union(arena, selected, default_rules(arena)) : selected;
}

Bitset configs_reported(Configs *configs, const char *path)
{
    if (configs_exclude(configs, path))
        return (Bitset){0};
    Bitset rules = applied(configs, path_directory(configs->arena, path))->selected;
    const Config *config = configs_for(configs, path);
    vec_each (ignore, &config->path_ignores)
        if (patterns_cover(configs->arena, &ignore->paths, path))
            vec_each (selector, &ignore->rules)
                rules = bitset_minus(configs->arena, rules, selector->rules);
    return rules;
}

bool configs_pedantic(Configs *configs, const char *path)
{
    return configs->overrides->is_pedantic || configs_for(configs, path)->is_pedantic;
}

Severity configs_severity(Configs *configs, const char *path, size_t rule, Severity own)
{
    SeverityChoice best = {.severity = own};
    const Config *config = configs_for(configs, path);
    vec_each (choice, &config->severities)
        if (bitset_has(choice->selector.rules, rule) &&
            choice->selector.specificity >= best.selector.specificity)
            best = *choice;
    return best.severity;
}
