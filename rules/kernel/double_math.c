#include "analysis/device/promotion.h"
#include "rules/rule.h"

enum {
    MOST_NOTES = 4,
};

static void check_kernel(Check *check, const Event *event)
{
    Kernel kernel = kernel_of(check->trace, event);
    Promotions promotions = find_promotions(&kernel);
    vec_each (promotion, &promotions) {
        Site literal = promotion->literals.items[0];
        const char *written = source_text(check, literal);
        Finding *finding = report(
            check, literal, "%s is a double, so '%s' computes in double and rounds the result to float%s",
            written ? text_format(check->scratch, "'%s'", written) : "this constant",
            callee_name(promotion->function), promotion->loop.node ? ", on every trip of a loop" : "");
        if (!promotion->loop.node)
            make_pedantic(finding);
        for (size_t i = 1; i < promotion->literals.count && i <= MOST_NOTES; i++)
            add_note(check, finding, promotion->literals.items[i], "this one does the same");
        add_note(check, finding, promotion->loop, "the loop is here");
        set_help(check, finding,
                 "give the literals an 'f', or cast them to the template's type; where the "
                 "precision is needed, cast an operand to double");
    }
}

const Rule kernel_double_math = {
    .name = "kernel-double-math",
    .severity = SEVERITY_WARNING,
    .subject = SUBJECT_WORK_SHARING,
    .summary = "a double literal turns a kernel's float arithmetic into double",
    .explanation =
        "`0.3` is a double, so `0.3 * x` converts the float `x` to double, and everything up to the assignment is "
        "computed in double: divisions and calls such as `exp` too. Most GPUs have one double unit for 32 or 64 "
        "float units, and on all of them the conversions are slow.\n\n"
        "Write `0.3f`, or `T(0.3)` in a template. The last bits of the result may change, so there is no "
        "automatic fix.\n\n"
        "The rule gives one finding for each function, if its promoted expressions come to four operations or "
        "more. That is a warning inside a loop of eight trips or more, other than one that deals elements out to "
        "threads, and pedantic elsewhere. It stays quiet when an operand is a double or is cast to one, when the "
        "result is kept as a double, and about a single operation such as `0.5 * x`, which the compiler does in "
        "float.",
    .events = ON(EVENT_KERNEL),
    .check = check_kernel,
};
