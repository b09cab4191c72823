// JSON-RPC messages, each behind a Content-Length header, on standard input and output.
#pragma once

#include "support/text.h"

#include <jansson.h>

typedef enum {
    RPC_PARSE_ERROR = -32700,
    RPC_INVALID_REQUEST = -32600,
    RPC_METHOD_NOT_FOUND = -32601,
    RPC_INVALID_PARAMS = -32602,
    RPC_NOT_INITIALIZED = -32002,
    RPC_CANCELLED = -32800,
    RPC_CONTENT_MODIFIED = -32801,
} RpcError;

// Input that has arrived and was not taken yet.
typedef struct {
    Arena arena;
    Buffer bytes;
    size_t taken;
} Inbox;

// Reads once from the descriptor. Returns false at the end of its input.
bool inbox_fill(Inbox *inbox, int descriptor);

// Returns the next whole message, or NULL. One that is not JSON is answered here and skipped.
json_t *inbox_take(Inbox *inbox);

// These take over `result` and `params`, and borrow `id`. A NULL result or id is sent as null.
void send_result(json_t *id, json_t *result);
void send_error(json_t *id, RpcError code, const char *message);
void send_notification(const char *method, json_t *params);

// The answer is of no interest, so the method's name serves as the id.
void send_request(const char *method, json_t *params);
