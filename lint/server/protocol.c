#include "server/protocol.h"

#include "report/format.h"
#include "support/files.h"

#include <ctype.h>
#include <strings.h>

const char *path_of_uri(Arena *arena, const char *uri)
{
    static const char *const prefixes[] = {"file://localhost", "file://", "file:"};
    const char *at = NULL;
    for (size_t i = 0; !at && i < COUNT_OF(prefixes); i++)
        if (strncasecmp(uri, prefixes[i], strlen(prefixes[i])) == 0)
            at = uri + strlen(prefixes[i]);
    if (!at || *at != '/')
        return NULL;
    Buffer path = {0};
    for (; *at; at++) {
        char byte = *at;
        if (byte == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            byte = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        }
        if (!byte)
            return NULL;
        buffer_append(arena, &path, &byte, 1);
    }
    return path_resolve(arena, path.items);
}

const char *uri_of_path(Arena *arena, const char *path)
{
    Buffer uri = {0};
    buffer_format(arena, &uri, "file://");
    for (const unsigned char *at = (const unsigned char *)path; *at; at++)
        buffer_format(arena, &uri, isalnum(*at) || strchr("/-._~", *at) ? "%c" : "%%%02X", *at);
    return uri.items;
}

static json_t *point_to_json(const Source *source, uint32_t offset)
{
    Position position = {1, 1};
    if (source)
        position = position_in_utf16(source, offset < source->size ? offset : source->size);
    return json_pack("{si si}", "line", (int)position.line - 1, "character", (int)position.column - 1);
}

json_t *range_to_json(Location location)
{
    return json_pack("{so so}", "start", point_to_json(location.source, location.begin), "end",
                     point_to_json(location.source, location.end));
}

bool point_from_json(json_t *json, TextPoint *point)
{
    return json_unpack(json, "{si si}", "line", &point->line, "character", &point->character) == 0;
}

bool range_from_json(json_t *json, TextRange *range)
{
    return point_from_json(json_object_get(json, "start"), &range->start) &&
           point_from_json(json_object_get(json, "end"), &range->end);
}

static bool is_before(TextPoint a, TextPoint b)
{
    return a.line < b.line || (a.line == b.line && a.character < b.character);
}

bool range_contains(TextRange range, TextPoint point)
{
    return !is_before(point, range.start) && !is_before(range.end, point);
}

bool ranges_share_a_line(TextRange a, TextRange b)
{
    return a.start.line <= b.end.line && b.start.line <= a.end.line;
}

json_t *json_at(json_t *object, const char *path)
{
    size_t length = strcspn(path, ".");
    char key[64];
    snprintf(key, sizeof key, "%.*s", (int)length, path);
    json_t *member = json_object_get(object, key);
    return path[length] ? json_at(member, path + length + 1) : member;
}

const char *uri_in(json_t *message)
{
    const char *uri = json_string_value(json_at(message, "params.textDocument.uri"));
    return uri ? uri : "";
}
