#include "frontend/texts.h"

#include "frontend/cursor.h"
#include "support/files.h"

Texts *texts_new(Arena *arena, const VirtualFiles *files)
{
    Texts *texts = arena_new(arena, Texts, arena);
    vec_each (file, files)
        map_slot_text(arena, &texts->by_path, file->Filename)->pointer =
            arena_new(arena, Text, file->Filename, file->Contents, file->Length);
    return texts;
}

const Text *text_at(Texts *texts, const char *path)
{
    MapValue *slot = map_slot_text(texts->arena, &texts->by_path, path);
    if (!slot->pointer)
        slot->pointer = arena_new(texts->arena, Text, text_copy(texts->arena, path), "");
    return slot->pointer;
}

const Text *text_of_file(Texts *texts, CXFile file)
{
    MapValue *slot = map_slot(texts->arena, &texts->by_file, (const void *)&file, sizeof file);
    if (!slot->constant) {
        const char *name = take_string(texts->arena, clang_getFileName(file));
        bool is_known = !file || map_get_text(&texts->by_path, name).pointer;
        slot->constant = text_at(texts, is_known ? name : path_resolve(texts->arena, name));
    }
    return slot->constant;
}

const char *text_spelled_at(Texts *texts, CXSourceLocation location, const Text **whole)
{
    CXFile file;
    unsigned offset;
    clang_getSpellingLocation(location, &file, NULL, NULL, &offset);
    *whole = text_of_file(texts, file);
    return (*whole)->text + (offset < (*whole)->size ? offset : (*whole)->size);
}
