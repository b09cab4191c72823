// Precompiled headers on disk: the preludes, which all files share, and the preambles of heavy files.
//
// An entry is KEY.pch with KEY.inputs, which holds its owner's notes, the headers that went into
// it, and a seal: a hash of the notes, of the precompiled bytes and of those headers' sizes and times.
// An entry whose seal does not match is damaged, half written or stale, and is built again.
// KEY.digest spares reading the precompiled bytes for as long as their file's stamp stays the same.
#pragma once

#include "support/wire.h"

#include <clang-c/Index.h>

typedef struct {
    Arena *arena;
    const char *family; // the start of the paths of all its versions
    const char *stem;
    const char *precompiled;
} HeaderEntry;

// Saving an entry deletes the other versions under its key.
HeaderEntry header_entry(Arena *arena, const char *directory, uint64_t key, uint64_t version);

// Whether the entry is sound; if so, `notes` reads what was saved with it.
bool header_entry_open(const HeaderEntry *entry, Reader *notes);

// `headers` are the files on disk that the unit depends on.
bool header_entry_save(const HeaderEntry *entry, CXTranslationUnit unit, Strings headers,
                       const Buffer *notes);

// Waits for whoever builds the entry, so that the work is done once. Returns a descriptor to
// close, or -1 if nothing can be written.
int header_entry_lock(const HeaderEntry *entry);

// Changes whenever the entry is built again.
const char *header_entry_identity(const HeaderEntry *entry);
