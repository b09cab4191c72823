// What the server does with each message from the editor.
#pragma once

#include "server/documents.h"

typedef enum {
    PHASE_STARTING,
    PHASE_SERVING,
    PHASE_SHUT_DOWN,
} Phase;

typedef struct {
    Phase phase;
    bool has_exited;
    json_t *capabilities; // the editor's
    Documents documents;
    json_t *waiting; // requests for actions, which would edit the wrong place if answered from an old result
} Session;

Session session_new(void);
void session_free(Session *session);

void session_handle(Session *session, json_t *message);

// Publishes diagnostics, and answers waiting requests, as far as the results are up to date.
void session_catch_up(Session *session);
