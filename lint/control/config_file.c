#include "control/config_file.h"

#include "support/files.h"
#include "support/spelling.h"
#include "support/unicode.h"

#include <errno.h>
#include <yaml.h>

#define NEEDS_QUOTES "a pattern that begins with * or ! needs quotes"

typedef struct {
    Arena *arena;
    const char *shown_path;
    const char *directory;
    yaml_document_t document;
    Config *config;
    const char *error; // the first
} ConfigReader;

typedef struct {
    const char *text;
    const yaml_node_t *node;
} Scalar;

typedef VEC(Scalar) Scalars;

typedef struct {
    Scalar key;
    const yaml_node_t *value;
} Entry;

typedef VEC(Entry) Entries;

// Does nothing if `message` is NULL. Returns whether there is one.
static bool fail(ConfigReader *r, yaml_mark_t mark, const char *message)
{
    if (message && !r->error)
        r->error =
            text_format(r->arena, "%s:%zu:%zu: %s", r->shown_path, mark.line + 1, mark.column + 1, message);
    return message;
}

// YAML takes `!name` for a tag on an empty value.
static bool is_tagged(const yaml_node_t *node)
{
    return node->tag && *node->tag == '!';
}

static bool is_null(const yaml_node_t *node)
{
    if (is_tagged(node) || node->type != YAML_SCALAR_NODE ||
        node->data.scalar.style != YAML_PLAIN_SCALAR_STYLE)
        return false;
    return !node->data.scalar.length || text_among((const char *)node->data.scalar.value, "~ null");
}

static Scalar scalar_of(ConfigReader *r, const yaml_node_t *node)
{
    if (is_tagged(node))
        fail(r, node->start_mark, NEEDS_QUOTES);
    if (node->type == YAML_SCALAR_NODE)
        return (Scalar){text_copy(r->arena, (const char *)node->data.scalar.value), node};
    fail(r, node->start_mark,
         node->type == YAML_MAPPING_NODE ? "expected a name, not 'key: value'"
                                         : "expected a name, not a list");
    return (Scalar){"", node};
}

// One value stands for a list of one.
static Scalars list_of(ConfigReader *r, const yaml_node_t *node)
{
    Scalars list = {0};
    if (node->type == YAML_MAPPING_NODE) {
        fail(r, node->start_mark, "expected a list such as [a, b], not 'key: value'");
    } else if (node->type == YAML_SEQUENCE_NODE) {
        for (const yaml_node_item_t *item = node->data.sequence.items.start;
             item < node->data.sequence.items.top; item++) {
            const yaml_node_t *element = yaml_document_get_node(&r->document, *item);
            if (!is_null(element))
                vec_push(r->arena, &list, scalar_of(r, element));
        }
    } else if (!is_null(node)) {
        vec_push(r->arena, &list, scalar_of(r, node));
    }
    return list;
}

static Entries entries_of(ConfigReader *r, const yaml_node_t *node, const char *example)
{
    Entries entries = {0};
    if (node->type != YAML_MAPPING_NODE) {
        if (!is_null(node))
            fail(r, node->start_mark, text_format(r->arena, "expected lines such as '%s'", example));
        return entries;
    }
    Map seen = {0};
    for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start; pair < node->data.mapping.pairs.top;
         pair++) {
        Scalar key = scalar_of(r, yaml_document_get_node(&r->document, pair->key));
        if (!map_add_text(r->arena, &seen, key.text))
            fail(r, key.node->start_mark, text_format(r->arena, "'%s' is given twice", key.text));
        vec_push(r->arena, &entries, (Entry){key, yaml_document_get_node(&r->document, pair->value)});
    }
    return entries;
}

static bool choose(ConfigReader *r, const char *kind, Scalar name, const char *const *names, size_t count,
                   int *index)
{
    return !fail(r, name.node->start_mark, choose_name(r->arena, kind, name.text, names, count, index));
}

static void read_selectors(ConfigReader *r, const yaml_node_t *node, Selectors *selectors)
{
    Scalars names = list_of(r, node);
    vec_each (name, &names)
        fail(r, name->node->start_mark, parse_selectors(r->arena, name->text, selectors));
}

static void read_patterns(ConfigReader *r, const yaml_node_t *node, Patterns *patterns)
{
    Scalars texts = list_of(r, node);
    vec_each (text, &texts)
        vec_push(r->arena, patterns, pattern_parse(r->arena, r->directory, text->text));
}

static void read_version(ConfigReader *r, const yaml_node_t *node)
{
    const char *version = scalar_of(r, node).text;
    if (!text_equal(version, "1"))
        fail(r, node->start_mark, text_format(r->arena, "this cudalint reads version 1, not '%s'", version));
}

static void read_select(ConfigReader *r, const yaml_node_t *node)
{
    r->config->selection.replaces = !is_null(node);
    read_selectors(r, node, &r->config->selection.on);
}

static void read_extend_select(ConfigReader *r, const yaml_node_t *node)
{
    read_selectors(r, node, &r->config->selection.on);
}

static void read_ignore(ConfigReader *r, const yaml_node_t *node)
{
    read_selectors(r, node, &r->config->selection.off);
}

static void read_severity(ConfigReader *r, const yaml_node_t *node)
{
    const char *const names[] = {severity_name(SEVERITY_WARNING), severity_name(SEVERITY_ERROR)};
    Entries entries = entries_of(r, node, "timer: error");
    vec_each (entry, &entries) {
        Selectors selectors = {0};
        int severity = 0;
        read_selectors(r, entry->key.node, &selectors);
        choose(r, "severity", scalar_of(r, entry->value), names, COUNT_OF(names), &severity);
        vec_each (selector, &selectors)
            vec_push(r->arena, &r->config->severities, (SeverityChoice){*selector, (Severity)severity});
    }
}

static void read_pedantic(ConfigReader *r, const yaml_node_t *node)
{
    static const char *const names[] = {"false", "true"};
    int choice = 0;
    choose(r, "value", scalar_of(r, node), names, COUNT_OF(names), &choice);
    r->config->is_pedantic = choice;
}

static void read_exclude(ConfigReader *r, const yaml_node_t *node)
{
    read_patterns(r, node, &r->config->excludes);
}

static void read_path_ignores(ConfigReader *r, const yaml_node_t *node)
{
    Entries entries = entries_of(r, node, "tests/: [timer]");
    vec_each (entry, &entries) {
        PathIgnore ignore = {0};
        read_patterns(r, entry->key.node, &ignore.paths);
        read_selectors(r, entry->value, &ignore.rules);
        vec_push(r->arena, &r->config->path_ignores, ignore);
    }
}

static void read_include_paths(ConfigReader *r, const yaml_node_t *node)
{
    Scalars paths = list_of(r, node);
    vec_each (path, &paths)
        vec_push(r->arena, &r->config->flags,
                 text_format(r->arena, "-I%s",
                             path_resolve(r->arena, path_join(r->arena, r->directory, path->text))));
}

static void read_defines(ConfigReader *r, const yaml_node_t *node)
{
    if (node->type == YAML_MAPPING_NODE) {
        Entries entries = entries_of(r, node, "NAME: 1");
        vec_each (entry, &entries)
            vec_push(r->arena, &r->config->flags,
                     text_format(r->arena, "-D%s=%s", entry->key.text,
                                 is_null(entry->value) ? "1" : scalar_of(r, entry->value).text));
        return;
    }
    Scalars defines = list_of(r, node);
    vec_each (define, &defines)
        vec_push(r->arena, &r->config->flags,
                 text_format(r->arena, text_starts_with(define->text, "-D") ? "%s" : "-D%s", define->text));
}

static void read_compiler_flags(ConfigReader *r, const yaml_node_t *node)
{
    Scalars lines = list_of(r, node);
    vec_each (line, &lines) {
        Strings flags = text_split(r->arena, line->text, ' ');
        strings_extend(r->arena, &r->config->flags, &flags);
    }
}

static void read_wrappers(ConfigReader *r, const yaml_node_t *node)
{
    static const char *const kinds[] = {
        [WRAPPER_CLOCK] = "clock", [WRAPPER_SYNC] = "sync", [WRAPPER_LAUNCH] = "launch"};
    Entries entries = entries_of(r, node, "clock: [wall_time]");
    vec_each (entry, &entries) {
        int kind = 0;
        choose(r, "kind of wrapper", entry->key, kinds, COUNT_OF(kinds), &kind);
        Scalars names = list_of(r, entry->value);
        vec_each (name, &names) {
            const char *text = name->text + strspn(name->text, ":");
            text = text_slice(r->arena, text, strcspn(text, "("));
            if (strpbrk(text, ",*<") || !*text)
                fail(r, name->node->start_mark, "expected one function's name, such as util::now");
            vec_push(r->arena, &r->config->wrappers, (Wrapper){text, (WrapperKind)kind});
        }
    }
}

static void read_document(ConfigReader *r, const yaml_node_t *root)
{
    static const struct {
        const char *name;
        void (*read)(ConfigReader *r, const yaml_node_t *node);
    } keys[] = {
        {"version", read_version},
        {"select", read_select},
        {"extend-select", read_extend_select},
        {"ignore", read_ignore},
        {"pedantic", read_pedantic},
        {"severity", read_severity},
        {"exclude", read_exclude},
        {"per-path-ignores", read_path_ignores},
        {"include-paths", read_include_paths},
        {"defines", read_defines},
        {"compiler-flags", read_compiler_flags},
        {"wrappers", read_wrappers},
    };
    const char *names[COUNT_OF(keys)];
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        names[i] = keys[i].name;
    Entries entries = entries_of(r, root, "select: [timer, sync]");
    vec_each (entry, &entries) {
        int key = 0;
        if (choose(r, "key", entry->key, names, COUNT_OF(names), &key))
            keys[key].read(r, entry->value);
    }
}

static void fail_to_parse(ConfigReader *r, const yaml_parser_t *parser, const char *text)
{
    yaml_mark_t mark = parser->problem_mark;
    const char *context = parser->context ? parser->context : "";
    const char *problem = parser->problem ? parser->problem : "cannot be read";
    if (parser->error == YAML_READER_ERROR) // which has only an offset
        for (size_t i = 0; i < parser->problem_offset && text[i]; i++)
            mark = text[i] == '\n' ? (yaml_mark_t){.line = mark.line + 1} : mark;
    if (strstr(context, "alias") || strstr(problem, "alias") || strstr(context, "tag"))
        problem = NEEDS_QUOTES;
    else if (strstr(problem, "cannot start any token") || strstr(problem, "tab character"))
        problem = text_format(r->arena, "%s; indent with spaces, and quote values with special characters",
                              problem);
    fail(r, mark, text_format(r->arena, "not valid YAML: %s", problem));
}

// A stray byte of another encoding, in a comment say, is no reason to refuse the file.
static Buffer as_unicode(Arena *arena, Buffer contents)
{
    if (memchr(contents.items, '\0', contents.count)) // UTF-16, which libyaml reads
        return contents;
    Buffer valid = {0};
    buffer_format(arena, &valid, "%s", text_valid(arena, contents.items));
    return valid;
}

const char *config_read(Arena *arena, const char *path, Config *config)
{
    *config = (Config){path};
    ConfigReader r = {arena, path_relative(path, path_resolve(arena, ".")), path_directory(arena, path),
                      .config = config};
    Buffer contents;
    yaml_parser_t parser;
    if (!file_read(arena, path, &contents) || !yaml_parser_initialize(&parser))
        return text_format(arena, "cannot read %s: %s", r.shown_path, strerror(errno));
    contents = as_unicode(arena, contents);
    yaml_parser_set_input_string(&parser, (const unsigned char *)contents.items, contents.count);
    for (bool is_first = true, has_more = true; has_more && !r.error; is_first = false) {
        if (!yaml_parser_load(&parser, &r.document)) {
            fail_to_parse(&r, &parser, contents.items);
            break;
        }
        const yaml_node_t *root = yaml_document_get_root_node(&r.document);
        has_more = root;
        if (root && is_first)
            read_document(&r, root);
        else if (root && !is_null(root))
            fail(&r, r.document.start_mark, "a second document begins here; remove the '---'");
        yaml_document_delete(&r.document);
    }
    yaml_parser_delete(&parser);
    return r.error;
}
