// The impact chart: a row for each rule. Times are two dots on a logarithmic axis, counts a bar.
#include "tools/docs/pages.h"

#include <math.h>

enum {
    WIDTH = 860,
    MARGIN = 16,
    PLOT_LEFT = 210,
    PLOT_WIDTH = 410,
    HEADLINE_LEFT = PLOT_LEFT + PLOT_WIDTH + 20,
    ROW_HEIGHT = 19,
    PANEL_GAP = 34,
};

// The two colours stay apart for readers with red-green colour blindness.
#define FAULTY "#d55e00"
#define CORRECTED "#0072b2"
#define FAINT "#59636e"

typedef struct {
    const char *title;
    unsigned kinds; // ON(kind) for each
    bool is_time;
} Panel;

static const Panel PANELS[] = {
    {"What the timer reads", ON(KIND_MISREPORTED_TIME), true},
    {"How long the work takes", ON(KIND_SLOWDOWN), true},
    {"How much goes wrong", ~(ON(KIND_MISREPORTED_TIME) | ON(KIND_SLOWDOWN)), false},
};

// Evenly spaced. The time axis spans six decades, and a time beyond it stands at its end.
static const char TIME_TICKS[] = "1 µs,10 µs,100 µs,1 ms,10 ms,100 ms,1 s";
static const char SHARE_TICKS[] = "0%,25%,50%,75%,100%";

typedef struct {
    Arena *arena;
    Buffer svg;
    int y; // the middle of the current row
} Chart;

static void draw_text(Chart *chart, double x, const char *attributes, const char *text)
{
    buffer_format(chart->arena, &chart->svg, "<text x=\"%.0f\" y=\"%d\"%s>", x, chart->y + 4, attributes);
    for (; *text; text++)
        buffer_format(chart->arena, &chart->svg, strchr("<>&", *text) ? "&#%d;" : "%c", *text);
    buffer_format(chart->arena, &chart->svg, "</text>\n");
}

static void draw_dot(Chart *chart, double x, const char *colour)
{
    buffer_format(chart->arena, &chart->svg, "<circle cx=\"%.0f\" cy=\"%d\" r=\"5\" fill=\"%s\"/>\n", x,
                  chart->y, colour);
}

static double time_position(const Samples *samples)
{
    double microseconds = fmin(fmax(1000 * spread_of(samples).median, 1), 1e6);
    return PLOT_LEFT + PLOT_WIDTH * log10(microseconds) / 6;
}

static void draw_times(Chart *chart, const Result *result)
{
    double bad = time_position(&result->bad);
    double good = time_position(&result->good);
    buffer_format(chart->arena, &chart->svg,
                  "<path d=\"M%.0f %dH%.0f\" stroke=\"#afb8c1\" stroke-width=\"2\"/>\n", good, chart->y, bad);
    draw_dot(chart, good, CORRECTED);
    draw_dot(chart, bad, FAULTY);
}

static void draw_share(Chart *chart, const Result *result)
{
    // Rounding up keeps a few wrong values in a million visible.
    double median = spread_of(&result->bad).median;
    double width = ceil(PLOT_WIDTH * (result->kind == KIND_LEAK ? median > 0 : median / result->total));
    buffer_format(chart->arena, &chart->svg,
                  "<rect x=\"%d\" y=\"%d\" width=\"%.0f\" height=\"10\" fill=\"" FAULTY "\"/>\n", PLOT_LEFT,
                  chart->y - 5, width);
}

static void draw_axis(Chart *chart, const char *labels, int rows)
{
    Strings ticks = text_split(chart->arena, labels, ',');
    for (size_t i = 0; i < ticks.count; i++) {
        double x = PLOT_LEFT + PLOT_WIDTH * (double)i / (double)(ticks.count - 1);
        draw_text(chart, x, " text-anchor=\"middle\" font-size=\"11\" fill=\"" FAINT "\"", ticks.items[i]);
        buffer_format(chart->arena, &chart->svg, "<path d=\"M%.0f %dv%d\" stroke=\"#e4e8ec\"/>\n", x,
                      chart->y + ROW_HEIGHT / 2, rows * ROW_HEIGHT);
    }
}

static void draw_panel(Chart *chart, const Evidence *evidence, const Panel *panel)
{
    int rows = 0;
    vec_each (topic, &evidence->topics)
        rows += topic->result && (panel->kinds & ON(topic->result->kind));
    chart->y += PANEL_GAP;
    draw_text(chart, MARGIN, " font-weight=\"bold\"", panel->title);
    draw_axis(chart, panel->is_time ? TIME_TICKS : SHARE_TICKS, rows);
    vec_each (topic, &evidence->topics) {
        const Result *result = topic->result;
        if (!result || !(panel->kinds & ON(result->kind)))
            continue;
        chart->y += ROW_HEIGHT;
        draw_text(chart, MARGIN, "", result->name);
        (panel->is_time ? draw_times : draw_share)(chart, result);
        const char *headline = impact_headline(chart->arena, result);
        if (result->verdict == VERDICT_CONFIRMED)
            draw_text(chart, HEADLINE_LEFT, "", headline);
        else
            draw_text(chart, HEADLINE_LEFT, " fill=\"" FAINT "\"",
                      text_format(chart->arena, "not reproduced: %s", headline));
    }
}

const char *impact_chart(Arena *arena, const Evidence *evidence)
{
    Chart chart = {.arena = arena, .y = MARGIN + 8};
    draw_text(&chart, MARGIN, " font-size=\"15\" font-weight=\"bold\"",
              text_format(arena, "What each fault does on the %s", evidence->pairs.gpu));
    draw_dot(&chart, HEADLINE_LEFT + 5, FAULTY);
    draw_text(&chart, HEADLINE_LEFT + 15, "", "faulty");
    draw_dot(&chart, HEADLINE_LEFT + 75, CORRECTED);
    draw_text(&chart, HEADLINE_LEFT + 85, "", "corrected");
    for (size_t i = 0; i < COUNT_OF(PANELS); i++)
        draw_panel(&chart, evidence, &PANELS[i]);
    int height = chart.y + ROW_HEIGHT / 2 + MARGIN;
    // Its own white ground keeps the chart legible on a dark page.
    return text_format(
        arena,
        "<!-- " GENERATED " -->\n"
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\" "
        "role=\"img\" font-family=\"Helvetica, Arial, sans-serif\" font-size=\"12\" fill=\"#1f2328\">\n"
        "<title>The measured impact of each rule's fault</title>\n"
        "<rect width=\"100%%\" height=\"100%%\" rx=\"6\" fill=\"#fff\"/>\n%s</svg>\n",
        WIDTH, height, WIDTH, height, buffer_text(&chart.svg));
}
