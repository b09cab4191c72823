// What the errors cost. Clang drops or mangles the code around an error, so a LOST node takes its
// place, and the unit gets a problem that says what would help.
#include "frontend/lower/lowering.h"

#include "source/scanner.h"

static Span error_span(Lowering *l, const ParseError *error)
{
    CXFile file = error->path ? clang_getFile(l->translation_unit, error->path) : NULL;
    if (!file || text_starts_with(error->path, VIRTUAL_ROOT))
        return (Span){0};
    return (Span){add_file(l, file, error->in_library), error->offset, error->offset};
}

static bool holds(Span span, Span place)
{
    return span.file == place.file && place.begin >= span.begin && place.begin < span.end;
}

static const char *text_of(Lowering *l, Span span)
{
    CXFile file = clang_getFile(l->translation_unit, unit_file_path(l->unit, span.file));
    size_t size = 0;
    const char *text = file ? clang_getFileContents(l->translation_unit, file, &size) : NULL;
    return text && span.begin <= span.end && span.end <= size
               ? text_slice(l->arena, text + span.begin, span.end - span.begin)
               : "";
}

// A group with no branch for the architecture shown, unless it is there for older ones only.
static bool hides_device_code(Lowering *l, Span skipped, const Parse *parse)
{
    const char *text = text_of(l, skipped);
    const char *test = text_slice(l->arena, text, strcspn(text, "\n"));
    if (parse->reading.view.is_off)
        return strstr(test, "__CUDA_ARCH__");
    const char *last = strrchr(text, '#');
    return strstr(test, DEVICE_ARCHITECTURE) && strstr(test, "if") && !strstr(test, "elif") && last &&
           strstr(last, "endif") && (strchr(test, '>') || strstr(test, "=="));
}

static void add_skipped_ranges(Lowering *l, const Parse *parse, uint32_t file)
{
    CXSourceRangeList *ranges = clang_getSkippedRanges(
        l->translation_unit, clang_getFile(l->translation_unit, unit_file_path(l->unit, file)));
    for (unsigned i = 0; i < ranges->count; i++) {
        Span span = span_at(l, clang_getRangeStart(ranges->ranges[i]));
        span.end = span_at(l, clang_getRangeEnd(ranges->ranges[i])).begin;
        vec_push(l->arena, &l->skipped, span);
        if (hides_device_code(l, span, parse))
            vec_push(l->arena, &l->losses, (Loss){span, .only_on_device = true});
    }
    clang_disposeSourceRangeList(ranges);
}

void losses_begin(Lowering *l, const Parser *parser, const Parse *parse)
{
    vec_each (error, &parse->errors)
        vec_push(l->arena, &l->losses, (Loss){error_span(l, error), error});
    l->has_errors = parse->errors.count;
    if (l->has_errors || device_view_matters(&parser->includes))
        for (uint32_t file = UNIT_MAIN_FILE; file < l->unit->files.count; file++)
            if (!l->unit->files.items[file].is_library)
                add_skipped_ranges(l, parse, file);
}

static bool uses_runtime(const char *text)
{
    for (Lexeme at = lexeme_after(lexeme_before(text)); at.kind != LEXEME_END; at = lexeme_after(at))
        if (text_starts_with(at.text, "<<<") ||
            (text_starts_with(at.text, "cuda") && lexeme_mark(lexeme_after(at)) == '('))
            return true;
    return false;
}

void note_host_branch(Lowering *l, QueuedBody body)
{
    if (!l->on_device || !l->skipped.count || !cursor_has_child(body.definition, CXCursor_CUDAHostAttr) ||
        !strstr(text_of(l, body.span), DEVICE_ARCHITECTURE))
        return;
    vec_each (range, &l->skipped) {
        if (!holds(body.span, *range))
            continue;
        l->unit->functions.items[body.id].flags |= FUNCTION_DEVICE_BRANCH;
        if (uses_runtime(text_of(l, *range)))
            vec_push(l->arena, &l->host_branches, (Span){range->file, range->begin, range->begin});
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
    vec_each (loss, &l->losses) {
        if (!holds(span, loss->span) || loss->claimed_by == l->function ||
            (loss->only_on_device && !l->on_device))
            continue;
        loss->claimed_by = l->function;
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
    const char *text = text_of(l, gap);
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
    if (error_matches(error, "no * in namespace 'std'*"))
        return "-- -std=c++23";
    if (error_matches(error, "use of undeclared identifier *") || error_matches(error, "unknown type name *"))
        return text_format(l->arena, "-D %s=..., or -- -include HEADER", error->subject);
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
        if (error_matches(error, MISSING_HEADER) == of_headers && !is_in_unused_function(l, span))
            add_problem(l, span, error->message, cure_for(l, parser, error));
    }
}

// Missing headers come first, since they are the cause of the rest.
void losses_report(Lowering *l, const Parser *parser, const Parse *parse)
{
    add_problems(l, parser, &parse->errors, true);
    add_problems(l, parser, &l->guesses->unexpected, false);
    add_problems(l, parser, &parse->errors, false);
    vec_each (loss, &l->losses)
        if (loss->only_on_device && loss->claimed_by)
            add_problem(l, (Span){loss->span.file, loss->span.begin, loss->span.begin},
                        "device code for another architecture was skipped", "-D __CUDA_ARCH__=NUMBER");
    vec_each (branch, &l->host_branches)
        add_problem(l, *branch, "the host's branch of a __host__ __device__ function was skipped", "");
}
