// How the protocol spells files and places in them.
#pragma once

#include "report/finding.h"

#include <jansson.h>

// Returns the resolved path, or NULL when the URI does not name a local file.
const char *path_of_uri(Arena *arena, const char *uri);
const char *uri_of_path(Arena *arena, const char *path);

// Both count from 0; characters are UTF-16 code units.
typedef struct {
    int line;
    int character;
} TextPoint;

typedef struct {
    TextPoint start;
    TextPoint end;
} TextRange;

// A location without a source gives the start of the file.
json_t *range_to_json(Location location);
bool range_from_json(json_t *json, TextRange *range);
bool point_from_json(json_t *json, TextPoint *point);

bool range_contains(TextRange range, TextPoint point);
bool ranges_share_a_line(TextRange a, TextRange b);

// The value at a dotted path such as "textDocument.uri", or NULL.
json_t *json_at(json_t *object, const char *path);

// The document that a message is about, or "".
const char *uri_in(json_t *message);
