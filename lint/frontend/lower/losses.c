// What the errors cost. Clang drops or mangles the code around an error, so a LOST node takes its
// place, and the unit gets a problem that says what would help.
#include "frontend/lower/lowering.h"

#include "frontend/switches.h"
#include "source/scanner.h"

static Span error_span(Lowering *l, const ParseError *error)
{
    if (!error->path || text_starts_with(error->path, VIRTUAL_ROOT))
        return (Span){0};
    return (Span){add_file(l, error->path, error->in_library), error->offset, error->offset};
}

static bool holds(Span span, Span place)
{
    return span.file == place.file && place.begin >= span.begin && place.begin < span.end;
}

static bool tests_architecture(Lowering *l, Span skipped)
{
    const char *text = l->file_texts.items[skipped.file]->text + skipped.begin;
    const char *test = text_slice(l->arena, text, strcspn(text, "\n"));
    // What is there for older ones only has a counterpart.
    return (strstr(test, "__CUDA_ARCH__") || strstr(test, DEVICE_ARCHITECTURE)) && !strchr(test, '<');
}

static void add_skipped_ranges(Lowering *l)
{
    CXSourceRangeList *ranges = clang_getAllSkippedRanges(l->translation_unit);
    for (unsigned i = 0; i < ranges->count; i++) {
        CXSourceLocation start = clang_getRangeStart(ranges->ranges[i]);
        if (clang_Location_isInSystemHeader(start))
            continue;
        Span span = span_at(l, start);
        span.end = span_at(l, clang_getRangeEnd(ranges->ranges[i])).begin;
        if (span.end <= l->file_texts.items[span.file]->size)
            vec_push(l->arena, &l->skipped, span);
    }
    clang_disposeSourceRangeList(ranges);
}

void losses_begin(Lowering *l, const Parser *parser, const Parse *parse)
{
    vec_each (error, &parse->errors) {
        vec_push(l->arena, &l->error_places, error_span(l, error));
        if (!error->was_guessed && !error_matches(error, MISSING_HEADER))
            vec_push(l->arena, &l->losses, (Loss){vec_last(&l->error_places), error});
    }
    l->has_errors = parse->errors.count;
    if (l->has_errors)
        note_macros(l, parser);
    if (l->has_errors || device_view_changes(&parser->includes, NULL))
        add_skipped_ranges(l);
}

bool holds_error(Lowering *l, CXCursor declaration)
{
    Span span = l->has_errors ? node_at(l, NODE_NONE, declaration).span : (Span){0};
    vec_each (place, &l->error_places)
        if (holds(span, *place))
            return true;
    return false;
}

// Device code is whole as it stands for the architecture that was shown, unless most of it is for another.
static void note_other_architecture(Lowering *l, QueuedBody body)
{
    Span code = node_at(l, NODE_NONE, cursor_child_of_kind(body.definition, CXCursor_CompoundStmt)).span;
    vec_each (range, &l->skipped) {
        if (!holds(code, *range) || (range->end - range->begin) * 4 < (code.end - code.begin) * 3 ||
            !tests_architecture(l, *range))
            continue;
        const char *text = span_text(l, *range);
        bool has_other_branch = !text_starts_with(text, "#if") || !strstr(strrchr(text, '#'), "endif");
        if (!has_other_branch || (l->unit->functions.items[body.id].flags & FUNCTION_KERNEL))
            vec_push(l->arena, &l->own_losses, (Loss){*range});
    }
}

static bool uses_runtime(const char *text)
{
    for (Lexeme at = lexeme_after(lexeme_before(text)); at.kind != LEXEME_END; at = lexeme_after(at))
        if (text_starts_with(at.text, "<<<") ||
            (text_starts_with(at.text, "cuda") && lexeme_mark(lexeme_after(at)) == '('))
            return true;
    return false;
}

static void note_host_branch(Lowering *l, QueuedBody body)
{
    if (!cursor_has_child(body.definition, CXCursor_CUDAHostAttr) ||
        !strstr(span_text(l, body.span), DEVICE_ARCHITECTURE))
        return;
    vec_each (range, &l->skipped) {
        if (!holds(body.span, *range))
            continue;
        l->unit->functions.items[body.id].flags |= FUNCTION_DEVICE_BRANCH;
        if (uses_runtime(span_text(l, *range)))
            vec_push(l->arena, &l->host_branches, (Span){range->file, range->begin, range->begin});
    }
}

void losses_enter(Lowering *l, QueuedBody body)
{
    l->own_losses.count = 0;
    vec_each (loss, &l->losses)
        if (holds(body.span, loss->span))
            vec_push(l->arena, &l->own_losses, *loss);
    if (l->on_device && l->skipped.count) {
        note_other_architecture(l, body);
        note_host_branch(l, body);
    }
}

// A call that fits no declaration is kept with its arguments, as a call of the name.
static bool keeps_statement(const Loss *loss)
{
    return loss->error && error_matches(loss->error, "no matching function for call to *");
}

bool claim_losses(Lowering *l, Span span, bool is_gap)
{
    bool found = false;
    vec_each (loss, &l->own_losses) {
        if (!holds(span, loss->span) || loss->is_claimed)
            continue;
        loss->is_claimed = true;
        if (!loss->error)
            vec_push(l->arena, &l->other_architectures,
                     (Span){span.file, loss->span.begin, loss->span.begin});
        found |= is_gap || !keeps_statement(loss);
    }
    return found;
}

static bool is_skipped(const Lowering *l, Span place)
{
    vec_each (range, &l->skipped)
        if (holds(*range, place))
            return true;
    return false;
}

// After an error, clang drops some statements without another word.
bool gap_holds_code(Lowering *l, Span gap)
{
    if (!l->has_errors || gap.begin >= gap.end)
        return false;
    const char *text = span_text(l, gap);
    bool in_directive = false;
    bool is_first = true;
    for (Lexeme at = lexeme_after(lexeme_before(text)); at.kind != LEXEME_END; at = lexeme_after(at)) {
        in_directive = at.starts_line ? lexeme_mark(at) == '#' : in_directive;
        // The first may be the end of the statement before.
        if (lexeme_mark(at) == ';' && !is_first && !in_directive &&
            !is_skipped(l, (Span){gap.file, gap.begin + (uint32_t)(at.text - text)}))
            return true;
        is_first = false;
    }
    return false;
}

static bool is_in_unused_function(const Lowering *l, Span place)
{
    bool found = false;
    vec_each (body, &l->queue)
        if (holds(body->span, place))
            return false;
    vec_each (span, &l->other_functions)
        found |= holds(*span, place);
    return found;
}

static const char *cure_for(Lowering *l, const Parser *parser, const ParseError *error)
{
    const CompilerFlags *flags = parser->includes.flags;
    bool is_missing = error_matches(error, MISSING_HEADER);
    bool sounds_like_cuda = !strncasecmp(error->subject, "cu", 2) || text_starts_with(error->subject, "__") ||
                            strstr(error->message, "thrust") || strstr(error->message, "'cub");
    if ((is_missing || error_is_unknown_name(error)) && !flags->toolkit && sounds_like_cuda)
        return "--cuda-path DIR";
    if (is_missing)
        return text_format(l->arena, "-I DIR, where DIR holds %s", error->subject);
    if (error_matches(error, "no * in namespace 'std'*") &&
        text_among(error->subject, "expected mdspan print println unreachable to_underlying byteswap"))
        return "-- -std=c++23";
    // Any other name is as likely to come from a header, or to be a mistake.
    if (error_is_unknown_name(error) && !strpbrk(error->subject, "abcdefghijklmnopqrstuvwxyz") &&
        lexeme_mark(lexeme_after(lexeme_after(lexeme_before(error->after)))) != '(')
        return text_format(l->arena, "-D %s=...", error->subject);
    return text_starts_with(error->after, "error") ? "-D NAME, for the macro that it asks for" : "";
}

static void add_problem(Lowering *l, Span span, const char *cause, const char *cure)
{
    vec_push(l->arena, &l->unit->problems, (Problem){span, intern(l, cause), intern(l, cure)});
}

static void add_problems(Lowering *l, const Parser *parser, const ParseErrors *errors, bool of_headers)
{
    vec_each (error, errors) {
        Span span = error_span(l, error);
        if (error_matches(error, MISSING_HEADER) != of_headers || is_in_unused_function(l, span))
            continue;
        add_problem(l, span, error->message, cure_for(l, parser, error));
        vec_last(&l->unit->problems).is_missing_header = of_headers;
    }
}

// Missing headers come first, since they are the cause of the rest.
void losses_report(Lowering *l, const Parser *parser, const Parse *parse)
{
    if (parser->why_no_instances)
        add_problem(
            l, (Span){0},
            text_format(l->arena,
                        "its templates are checked as they are written, since with their instances %s",
                        parser->why_no_instances),
            "");
    add_problems(l, parser, &parse->errors, true);
    add_problems(l, parser, &parse->errors, false);
    const Directive *condition = switch_around_file(parser, parse);
    if (condition)
        add_problem(l, (Span){UNIT_MAIN_FILE, condition->begin, condition->begin},
                    text_format(l->arena, "all of its CUDA code is switched off by '#%s %s'", condition->name,
                                condition->rest),
                    "");
    vec_each (span, &l->other_architectures)
        add_problem(l, *span, "device code for another architecture was skipped", "-D __CUDA_ARCH__=NUMBER");
    vec_each (branch, &l->host_branches)
        add_problem(l, *branch, "the host's branch of a __host__ __device__ function was skipped", "");
}
