#include "control/baseline.h"

#include "report/identity.h"
#include "source/encoding.h"
#include "support/paths.h"
#include "support/unicode.h"

#include <errno.h>

enum {
    BASELINE_VERSION = 1,
};

static const char *read_entries(Arena *arena, json_t *root, const char *directory, Baseline *baseline)
{
    json_t *version = json_object_get(root, "version");
    json_t *entries = json_object_get(root, "accepted");
    if (json_is_integer(version) && json_integer_value(version) != BASELINE_VERSION)
        return text_format(arena, "it has version %lld, and this cudalint reads version %d",
                           json_integer_value(version), BASELINE_VERSION);
    if (!json_is_integer(version) || !json_is_array(entries))
        return "it lacks the number \"version\" or the list \"accepted\"";
    for (size_t i = 0; i < json_array_size(entries); i++) {
        Accepted entry;
        json_error_t error;
        if (json_unpack_ex(json_array_get(entries, i), &error, 0, "{ss ss ss ss ss}", "path", &entry.path,
                           "rule", &entry.rule, "function", &entry.function, "code", &entry.code, "context",
                           &entry.context) != 0)
            return text_format(arena, "entry %zu: %s", i + 1, error.text);
        vec_push(arena, &baseline->entries,
                 (Accepted){text_copy(arena, entry.rule),
                            text_valid(arena, path_resolve(arena, path_join(arena, directory, entry.path))),
                            text_copy(arena, entry.function), text_copy(arena, entry.code),
                            text_copy(arena, entry.context)});
    }
    return NULL;
}

const char *baseline_read(Arena *arena, const char *path, Baseline *baseline)
{
    Buffer contents;
    if (!file_read(arena, path, &contents))
        return text_format(arena, "cannot read the baseline %s: %s%s", path, strerror(errno),
                           errno == ENOENT ? "; create it with --write-baseline" : "");
    Buffer text;
    if (!encoding_decode(arena, encoding_detect(contents.items, contents.count), contents.items,
                         contents.count, &text))
        text = contents;
    json_error_t syntax;
    json_t *root = json_loadb(buffer_text(&text), text.count, JSON_REJECT_DUPLICATES, &syntax);
    const char *error =
        root ? read_entries(arena, root, path_directory(arena, path_resolve(arena, path)), baseline)
             : text_format(arena, "line %d: %s", syntax.line, syntax.text);
    json_decref(root);
    return error ? text_format(arena, "%s is not a baseline that can be read: %s", path, error) : NULL;
}

// As after a merge conflict. Such a file, or an empty one, may be written afresh.
static bool is_damaged_baseline(Arena *arena, const char *path)
{
    Buffer old;
    return file_read(arena, path, &old) &&
           (old.count == strspn(old.items, "{} \r\n") || strstr(old.items, "\"accepted\":"));
}

static bool was_checked(const Accepted *entry, const Report *report, Configs *configs, const Strings *linted)
{
    vec_each (notice, &report->notices)
        if (notice->kind == NOTICE_NOT_ANALYSED && path_is_within(entry->path, notice->path))
            return false;
    return path_is_among(entry->path, linted) &&
           bitset_has(configs_reported(configs, entry->path), selectable_index(entry->rule));
}

static Findings copy_of(Arena *arena, const Findings *findings)
{
    Findings copy = {0};
    vec_each (finding, findings)
        vec_push(arena, &copy, *finding);
    return copy;
}

static Accepted *entries_for(Arena *arena, const Findings *findings)
{
    const Identity *identities = identify(arena, findings, "/");
    Accepted *entries = arena_array(arena, Accepted, findings->count);
    for (size_t i = 0; i < findings->count; i++)
        entries[i] =
            (Accepted){findings->items[i]->rule, text_valid(arena, findings->items[i]->location.source->path),
                       identities[i].function, identities[i].code, identities[i].context};
    return entries;
}

// An order that moving code does not change, so that the file's history shows only what matters.
static int compare_entries(const void *first, const void *second)
{
    const Accepted *a = first;
    const Accepted *b = second;
    const int orders[] = {strcmp(a->path, b->path), strcmp(a->function, b->function),
                          strcmp(a->rule, b->rule), strcmp(a->code, b->code), strcmp(a->context, b->context)};
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        if (orders[i])
            return orders[i];
    return 0;
}

static const char *text_of_baseline(Arena *arena, const Baseline *baseline, const char *directory)
{
    json_t *entries = json_array();
    vec_each (entry, &baseline->entries)
        json_array_append_new(entries,
                              json_pack("{ss ss ss ss ss}", "path", path_from(arena, directory, entry->path),
                                        "rule", entry->rule, "function", entry->function, "code", entry->code,
                                        "context", entry->context));
    json_t *root = json_pack("{si so}", "version", BASELINE_VERSION, "accepted", entries);
    char *dumped = json_dumps(root, JSON_INDENT(2));
    const char *text = text_format(arena, "%s\n", dumped);
    free(dumped);
    json_decref(root);
    return text;
}

// What must agree beside the rule, the path and the line's code.
typedef struct {
    bool function;
    bool context;
} Likeness;

static const char *key_of(Arena *arena, Accepted entry, Likeness likeness)
{
    return text_format(arena, "%s\n%s\n%s\n%s\n%s", entry.rule, entry.path, fingerprint_of(arena, entry.code),
                       likeness.function ? entry.function : "", likeness.context ? entry.context : "");
}

// Removes one finding for each entry that has a match, and returns those entries.
static Baseline spend(Arena *arena, const Baseline *baseline, Findings *findings)
{
    Baseline spent = {0};
    // The closest matches go first, so that of two findings on like lines the new one is left.
    static const Likeness passes[] = {{true, true}, {.function = true}, {.context = true}};
    const Accepted *found = entries_for(arena, findings);
    bool *is_spent = arena_array(arena, bool, baseline->entries.count);
    bool *is_accepted = arena_array(arena, bool, findings->count);
    for (size_t pass = 0; pass < COUNT_OF(passes); pass++) {
        Map waiting = {0}; // for each key, a chain of findings; links are indices plus one
        size_t *next = arena_array(arena, size_t, findings->count);
        for (size_t i = findings->count; i-- > 0;) {
            if (is_accepted[i])
                continue;
            MapValue *first = map_slot_text(arena, &waiting, key_of(arena, found[i], passes[pass]));
            next[i] = first->number;
            first->number = i + 1;
        }
        for (size_t i = 0; i < baseline->entries.count; i++) {
            MapValue *first =
                map_slot_text(arena, &waiting, key_of(arena, baseline->entries.items[i], passes[pass]));
            if (first->number && !is_spent[i]) {
                is_spent[i] = is_accepted[first->number - 1] = true;
                first->number = next[first->number - 1];
                vec_push(arena, &spent.entries, baseline->entries.items[i]);
            }
        }
    }
    size_t count = findings->count;
    findings->count = 0;
    for (size_t i = 0; i < count; i++)
        if (!is_accepted[i])
            findings->items[findings->count++] = findings->items[i];
    return spent;
}

size_t baseline_subtract(Arena *arena, const Baseline *baseline, Findings *findings)
{
    return spend(arena, baseline, findings).entries.count;
}

const char *baseline_write(Arena *arena, const char *path, const Report *report, Configs *configs,
                           const Strings *linted, size_t *kept_count)
{
    Baseline old = {0};
    if (is_file(path) && baseline_read(arena, path, &old) && !is_damaged_baseline(arena, path))
        return text_format(arena, "%s is not a baseline, so --write-baseline leaves it alone", path);
    Baseline unchecked = {0};
    Baseline checked = {0};
    vec_each (entry, &old.entries) {
        if (!is_file(entry->path))
            continue;
        Baseline *group = was_checked(entry, report, configs, linted) ? &checked : &unchecked;
        vec_push(arena, &group->entries, *entry);
    }
    Findings pedantic = copy_of(arena, &report->pedantic);
    Baseline baseline = spend(arena, &checked, &pedantic);
    vec_each (entry, &unchecked.entries)
        vec_push(arena, &baseline.entries, *entry);
    Findings findings = copy_of(arena, &report->findings);
    *kept_count = baseline.entries.count - baseline_subtract(arena, &unchecked, &findings);
    const Accepted *entries = entries_for(arena, &findings);
    for (size_t i = 0; i < findings.count; i++)
        vec_push(arena, &baseline.entries, entries[i]);
    vec_sort(&baseline.entries, compare_entries);
    const char *directory = text_valid(arena, path_directory(arena, path_resolve(arena, path)));
    const char *text = text_of_baseline(arena, &baseline, directory);
    if (!file_deliver(arena, path, text, strlen(text)))
        return text_format(arena, "cannot write the baseline %s: %s", path, strerror(errno));
    return NULL;
}
