// The API table against the runtime's declarations: the installed toolkit's, and the built-in stand-in's.
#include "analysis/api/api.h"
#include "frontend/toolkit.h"
#include "harness/workspace.h"
#include "source/tokens.h"

typedef struct {
    const char *name;
    size_t stream; // the position of its stream parameter, from 1; 0 if none is spelled out
} Declaration;

typedef VEC(Declaration) Declarations;

static size_t stream_position(const Tokens *tokens, const Token *token)
{
    size_t position = 1;
    for (int depth = 0; token->kind != TOKEN_END; token = token_after(token)) {
        depth += token_is(tokens, token, "(") - token_is(tokens, token, ")");
        position += depth == 1 && token_is(tokens, token, ",");
        if (!depth)
            break;
        if (token_is(tokens, token, "cudaStream_t") && !token_is(tokens, token_after(token), "*"))
            return position;
    }
    return 0;
}

static Declarations declarations_in(Arena *arena, const char *path)
{
    const Source *source = sources_get(arena_new(arena, Sources, arena), path);
    ck_assert_msg(source, "cannot read %s", path);
    Tokens tokens = tokenise(arena, source, 0, source->size);
    Declarations declarations = {0};
    vec_each (token, &tokens.all) {
        const char *name = token->kind == TOKEN_WORD
                               ? text_slice(arena, source->text + token->begin, token->end - token->begin)
                               : "";
        if (text_starts_with(name, "cuda") && !text_ends_with(name, "_t") && token_is_code(token) &&
            token_is(&tokens, token_after(token), "(") &&
            token_is(&tokens, token_before(token), "CUDARTAPI cudaError_t ,"))
            vec_push(arena, &declarations, (Declaration){name, stream_position(&tokens, token_after(token))});
    }
    return declarations;
}

static const Api *row_of(Arena *arena, Map *index, const char *name)
{
    Unit unit = {.strings = {text_copy(arena, name)}};
    return api_find(arena, index, (Callee){&unit, &(Function){.flags = FUNCTION_LIBRARY}});
}

static void check_rows(Arena *arena, const char *header, size_t fewest)
{
    Declarations declarations = declarations_in(arena, header);
    ck_assert_uint_ge(declarations.count, fewest);
    Map index = {0};
    vec_each (declared, &declarations) {
        const Api *api = row_of(arena, &index, declared->name);
        ck_assert_msg(api && !(api->flags & API_BY_DEFAULT), "%s has no row", declared->name);
        const char *role = strchr(api->roles, 'q');
        const char *bar = strchr(api->roles, '|');
        if (role && declared->stream)
            ck_assert_msg((size_t)(role - api->roles) + !(bar && bar < role) == declared->stream,
                          "%s takes its stream at %zu", declared->name, declared->stream);
        if (text_ends_with(declared->name, "Async"))
            ck_assert_msg(api->model != model_nothing && api->model != model_outputs &&
                              api->model != model_may_wait,
                          "%s queues nothing", declared->name);
    }
}

START_TEST(every_function_of_the_runtime_has_a_row)
{
    Arena arena = {0};
    check_rows(&arena, PROJECT_DIRECTORY "/lint/frontend/builtin/stand_in/cuda/runtime.h", 50);
    const char *toolkit = toolkit_find(&arena);
    if (toolkit)
        check_rows(&arena, text_format(&arena, "%s/include/cuda_runtime_api.h", toolkit), 250);
    arena_free(&arena);
}
END_TEST

START_TEST(a_later_toolkits_function_falls_to_the_default)
{
    Arena arena = {0};
    const Api *api = row_of(&arena, &(Map){0}, "cudaNotYetInvented");
    ck_assert(api && (api->flags & API_BY_DEFAULT) && api->model == model_may_wait);
    arena_free(&arena);
}
END_TEST

Suite *api_table_suite(void)
{
    Suite *suite = suite_create("api_table");
    TCase *tests = tcase_create("api_table");
    tcase_add_test(tests, every_function_of_the_runtime_has_a_row);
    tcase_add_test(tests, a_later_toolkits_function_falls_to_the_default);
    suite_add_tcase(suite, tests);
    return suite;
}
