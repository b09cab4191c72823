#include "server/transport.h"

#include "support/files.h"
#include "support/unicode.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <strings.h>
#include <unistd.h>

// A larger length is taken for a damaged header, rather than waited for.
#define MAX_MESSAGE_SIZE (1UL << 30)

// Keeps a long session's memory in step with what is still unread.
static void drop_taken(Inbox *inbox)
{
    Inbox rest = {0};
    buffer_append(&rest.arena, &rest.bytes, inbox->bytes.items + inbox->taken,
                  inbox->bytes.count - inbox->taken);
    arena_free(&inbox->arena);
    *inbox = rest;
}

bool inbox_fill(Inbox *inbox, int descriptor)
{
    if (inbox->taken)
        drop_taken(inbox);
    char chunk[1 << 16];
    ssize_t size = read(descriptor, chunk, sizeof chunk);
    if (size > 0)
        buffer_append(&inbox->arena, &inbox->bytes, chunk, (size_t)size);
    return size > 0 || (size < 0 && (errno == EINTR || errno == EAGAIN));
}

// The field is looked for anywhere in the header, and the last one counts, which gets the stream
// back in step after stray bytes.
static bool find_length(const char *header, const char *end, size_t *length)
{
    static const char field[] = "Content-Length:";
    bool found = false;
    for (const char *at = header; at < end; at++) {
        if (strncasecmp(at, field, sizeof field - 1) != 0)
            continue;
        const char *digits = at + sizeof field - 1;
        digits += strspn(digits, " \t");
        *length = strtoul(digits, NULL, 10);
        found = isdigit((unsigned char)*digits) && *length <= MAX_MESSAGE_SIZE;
    }
    return found;
}

enum {
    ESCAPE_SIZE = sizeof "\\uD800" - 1
};

// Whether the text starts with \uD and then one of `digits`.
static bool is_surrogate_escape(const char *json, size_t left, const char *digits)
{
    return left >= ESCAPE_SIZE && json[0] == '\\' && json[1] == 'u' && (json[2] == 'd' || json[2] == 'D') &&
           json[3] && strchr(digits, json[3]);
}

// Jansson refuses the escape of half a surrogate pair.
static void mend_escapes(char *json, size_t size)
{
    static const char high[] = "89abAB";
    static const char low[] = "cdefCDEF";
    for (size_t at = 0; at < size; at++) {
        if (json[at] != '\\')
            continue;
        bool is_high = is_surrogate_escape(json + at, size - at, high);
        if (is_high && is_surrogate_escape(json + at + ESCAPE_SIZE, size - at - ESCAPE_SIZE, low))
            at += ESCAPE_SIZE;
        else if (is_high || is_surrogate_escape(json + at, size - at, low))
            memcpy(json + at, "\\uFFFD", ESCAPE_SIZE);
        at++;
    }
}

// Editors send a buffer that is not valid Unicode as it is. Refusing the message would leave the
// server with an older text than the editor's.
static json_t *parse(const char *body, size_t length)
{
    Arena arena = {0};
    char *text = text_copy(&arena, text_valid(&arena, text_slice(&arena, body, length)));
    mend_escapes(text, strlen(text));
    json_error_t error;
    json_t *message = json_loads(text, JSON_ALLOW_NUL | JSON_DECODE_ANY, &error);
    if (!message)
        send_error(NULL, RPC_PARSE_ERROR, error.text);
    arena_free(&arena);
    return message;
}

json_t *inbox_take(Inbox *inbox)
{
    static const char blank_line[] = "\r\n\r\n";
    json_t *message = NULL;
    while (!message && inbox->taken < inbox->bytes.count) {
        const char *header = inbox->bytes.items + inbox->taken;
        size_t unread = inbox->bytes.count - inbox->taken;
        const char *header_end = memmem(header, unread, blank_line, sizeof blank_line - 1);
        if (!header_end)
            return NULL;
        size_t header_size = (size_t)(header_end - header) + sizeof blank_line - 1;
        size_t length = 0;
        if (!find_length(header, header_end, &length)) {
            inbox->taken += header_size;
            send_error(NULL, RPC_PARSE_ERROR, "the header has no valid Content-Length");
            continue;
        }
        if (unread - header_size < length)
            return NULL;
        inbox->taken += header_size + length;
        message = parse(header + header_size, length);
    }
    return message;
}

// A failed write means that the editor has gone, which the end of the input shows next.
static void send_message(json_t *message)
{
    json_object_set_new(message, "jsonrpc", json_string("2.0"));
    char *body = json_dumps(message, JSON_COMPACT);
    if (body && dprintf(STDOUT_FILENO, "Content-Length: %zu\r\n\r\n", strlen(body)) > 0)
        file_write_all(STDOUT_FILENO, body, strlen(body));
    free(body);
    json_decref(message);
}

void send_result(json_t *id, json_t *result)
{
    send_message(json_pack("{sO? so?}", "id", id, "result", result));
}

void send_error(json_t *id, RpcError code, const char *message)
{
    send_message(
        json_pack("{sO? s{si so}}", "id", id, "error", "code", code, "message", json_of_text(message)));
}

void send_notification(const char *method, json_t *params)
{
    send_message(json_pack("{ss so}", "method", method, "params", params));
}

void send_request(const char *method, json_t *params)
{
    send_message(json_pack("{ss ss so}", "id", method, "method", method, "params", params));
}
