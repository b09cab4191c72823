#include "frontend/preamble.h"

#include "frontend/members.h"
#include "frontend/preamble_notes.h"
#include "frontend/prelude.h"

#include <unistd.h>

enum {
    HEAVY_BYTES = 96 << 10, // of the project's headers: below that, saving them costs more than it spares
};

// A preamble that declares the unknown type holds the members that the rest of the file uses.
typedef struct {
    HeaderEntry plain;
    HeaderEntry with_members;
} Entries;

static bool is_worthwhile(const Parser *parser, const Reading *reading)
{
    const Includes *includes = &parser->includes;
    if (reading->dialect.language != LANGUAGE_CUDA || !parser->opening.lines.count)
        return false;
    vec_each (lookup, &includes->lookups)
        if (lookup->found && text_equal(lookup->found, parser->path))
            return false;
    size_t bytes = 0;
    for (size_t i = 1; i < includes->files.count; i++)
        bytes += includes->files.items[i].source->size;
    return bytes >= HEAVY_BYTES || includes->uses_other_library;
}

static uint64_t version_of(const Parser *parser, const HeaderEntry *prelude)
{
    const Includes *includes = &parser->includes;
    Writer version = {parser->arena};
    write_text(&version, builtin_sources_hash());
    write_text(&version, header_entry_identity(prelude));
    for (size_t i = 1; i < includes->files.count; i++)
        write_number(&version, hash_bytes(includes->files.items[i].source->text,
                                          includes->files.items[i].source->size));
    vec_each (source, &includes->sources->unsaved)
        if (!map_get_text(&includes->seen, (*source)->path).number)
            write_number(&version, hash_bytes((*source)->text, (*source)->size));
    vec_each (file, &includes->supplied)
        write_text(&version, file->Contents);
    vec_each (lookup, &includes->lookups)
        write_text(&version, lookup->found);
    return writer_hash(&version);
}

static Entries entries_for(const Parser *parser, const Reading *reading, const HeaderEntry *prelude)
{
    Arena *arena = parser->arena;
    uint64_t version = version_of(parser, prelude);
    Writer key = {arena};
    parse_describe_opening(parser, reading, &key);
    write_text(&key, guesses_text(reading->guesses));
    for (size_t i = 1; i < parser->includes.files.count; i++)
        write_text(&key, parser->includes.files.items[i].source->path);
    Entries entries = {header_entry(arena, parser->cache.directory, writer_hash(&key), version)};
    Strings members = members_used_in(arena, parser->includes.files.items[0].source);
    write_strings(&key, &members);
    entries.with_members = header_entry(arena, parser->cache.directory, writer_hash(&key), version);
    return entries;
}

static Preamble *open_entry(Parser *parser, const HeaderEntry *entry)
{
    Reader notes;
    Preamble *preamble = header_entry_open(entry, &notes) ? preamble_read(&parser->includes, &notes) : NULL;
    if (preamble)
        preamble->precompiled = entry->precompiled;
    return preamble;
}

static Preamble *open_either(Parser *parser, const Entries *entries)
{
    Preamble *preamble = open_entry(parser, &entries->plain);
    return preamble ? preamble : open_entry(parser, &entries->with_members);
}

static Preamble *build(Parser *parser, Reading reading, const Entries *entries, ParseFunction *parse_opening)
{
    Arena *arena = parser->arena;
    Includes *includes = &parser->includes;
    Map hashed = {0};
    vec_each (file, &includes->files)
        map_add_text(arena, &hashed, file->source->path);
    size_t first_request = includes->requests.count;
    size_t first_consulted = includes->consulted.count;
    reading.is_opening_only = true;
    Parse parse = parse_opening(parser, reading);
    Preamble *preamble = arena_new(arena, Preamble, NULL, parse.errors, parse.files,
                                   parse.reading.view.host_regions, parse.reading.guesses);
    Strings on_disk = {0};
    vec_each (file, &parse.files) {
        preamble->has_unknown_type |= text_equal(file->path, UNKNOWN_TYPE_FILE);
        if (!text_starts_with(file->path, VIRTUAL_ROOT) && !map_get_text(&hashed, file->path).number)
            vec_push(arena, &on_disk, file->path);
    }
    for (size_t i = first_consulted; i < includes->consulted.count; i++)
        vec_push(arena, &on_disk, includes->consulted.items[i]);
    Writer notes = {arena};
    preamble_write(&notes, preamble, includes, first_request);
    const HeaderEntry *entry = preamble->has_unknown_type ? &entries->with_members : &entries->plain;
    preamble->precompiled = entry->precompiled;
    bool is_saved = header_entry_save(entry, parse.translation_unit, on_disk, &notes.bytes);
    clang_disposeTranslationUnit(parse.translation_unit);
    return is_saved ? preamble : NULL;
}

const Preamble *preamble_get(Parser *parser, Reading reading, ParseFunction *parse_opening)
{
    if (!is_worthwhile(parser, &reading))
        return NULL;
    HeaderEntry prelude = prelude_get(parser->arena, parser->cache, reading.dialect, parser->includes.flags);
    if (!prelude.precompiled)
        return NULL;
    Entries entries = entries_for(parser, &reading, &prelude);
    Preamble *preamble = open_either(parser, &entries);
    int lock = preamble ? -1 : header_entry_lock(&entries.plain);
    if (lock < 0)
        return preamble;
    preamble = open_either(parser, &entries);
    if (!preamble)
        preamble = build(parser, reading, &entries, parse_opening);
    close(lock);
    return preamble;
}
