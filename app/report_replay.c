// The replay in a report. Without scripts, and on paper, it is a still of the busiest moment.
#include <math.h>

#include "report_page.h"

#define SLOW 0.3 // Metres a second. report.js has it too.

static double length_of(const playback *b) { return (b->frames - 1) * playback_interval(b); }

// When the worst jam was largest; or else midway to when the quickest was half done.
static double telling_time(const page *p) {
    double time = INFINITY, worst = 0;
    EACH_FINDING(one, p) {
        const throng_measurements *m = one->detail.results;
        if (!worst) time = fmin(time, fmin(one->trials[one->shown].curve[50], m->seconds) / 2);
        for (const throng_jam *jam = m->jams; jam < m->jams + m->jam_count; jam++)
            if (jam->person_seconds > worst) {
                worst = jam->person_seconds;
                time = jam->peak_time;
            }
    }
    // Intervals differ by powers of two, so a frame of the coarsest is a frame of all.
    double interval = 0;
    EACH_FINDING(one, p) interval = fmax(interval, playback_interval(&one->detail.playback));
    return floor(time / interval) * interval;
}

static void put_people(page *p, const playback *b, uint32_t storey, size_t frame, bool slow) {
    put(p, "<path class=\"%s\" d=\"", slow ? "slow" : "moving");
    for (uint32_t i = 0; frame < b->frames && i < b->people; i++) {
        const playback_spot *now = &b->spots[frame * b->people + i];
        const playback_spot *next = frame + 1 < b->frames ? now + b->people : now;
        double step = PLAYBACK_UNIT * hypot(next->x - now->x, next->y - now->y);
        bool is_slow =
            next != now && next->storey == now->storey && step < SLOW * playback_interval(b);
        if (now->storey == storey + 1 && is_slow == slow)
            put(p, "M%.0f %.0fh0", (double)now->x, (double)now->y);
    }
    put(p, "\"/>");
}

static void put_still(page *p, const panel *at, const void *time) {
    const playback *b = &at->one->detail.playback;
    throng_point origin = plan_point(p, b->origin);
    double width = fmax(0.42, (p->box.x1 - p->box.x0) / 200);
    put(p,
        "<g class=\"people\" data-run=\"%u\" data-storey=\"%u\" stroke-width=\"%.1f\" "
        "transform=\"translate(%.2f %.2f) scale(%g -%g)\">",
        (uint32_t)(at->one - p->f->items), at->storey, width / PLAYBACK_UNIT, origin.x, origin.y,
        PLAYBACK_UNIT, PLAYBACK_UNIT);
    size_t frame = (size_t)round(*(const double *)time / playback_interval(b));
    put_people(p, b, at->storey, frame, false);
    put_people(p, b, at->storey, frame, true);
    put(p, "</g>");
}

static void put_choice_of_runs(page *p) {
    uint32_t uncleared = 0;
    EACH_FINDING(one, p) uncleared += one->uncleared;
    put(p,
        "<p>The replay, the charts of flow and the maps show one run%s: that with the median "
        "time to clear%s. That is seed ",
        p->f->count > 1 ? " of each variant" : "",
        uncleared ? " or, if any did not clear, that which left most people behind" : "");
    EACH_FINDING(one, p) {
        put(p, "%s%s",
            one == p->f->items                     ? ""
            : one == p->f->items + p->f->count - 1 ? " and "
                                                   : ", ",
            seed_phrase(one->trials[one->shown].seed).text);
        if (p->f->count > 1) put(p, " for <q>%s</q>", one->variant->name);
    }
    put(p, ".</p>");
}

void report_replay(page *p) {
    if (p->f->seeds > 1) put_choice_of_runs(p);
    double time = telling_time(p), end = 0, interval = 0;
    uint32_t stride = 1;
    EACH_FINDING(one, p) {
        const playback *b = &one->detail.playback;
        end = fmax(end, length_of(b) + playback_interval(b));
        interval = fmax(interval, playback_interval(b));
        stride = b->stride > stride ? b->stride : stride;
    }
    put(p, "<figure id=\"player\" data-unit=\"%g\">", PLAYBACK_UNIT);
    put(p,
        "<div class=\"controls\" hidden><button type=\"button\" id=\"play\">Play</button><input "
        "type=\"range\" id=\"time\" aria-label=\"Time in seconds\" min=\"0\" max=\"%.1f\" "
        "step=\"0.1\" value=\"%.1f\"><output id=\"clock\" for=\"time\"></output><select "
        "id=\"pace\" aria-label=\"Speed\"><option value=\"1\">1&times;<option value=\"5\" "
        "selected>5&times;<option value=\"20\">20&times;</select></div>",
        end, time);
    put_plans(p, true, (plan_layers){.under = put_still, .context = &time});
    EACH_FINDING(one, p) {
        const playback *b = &one->detail.playback;
        put(p,
            "<template data-interval=\"%.9g\" data-frames=\"%u\" data-ends=\"%u\" data-tracks=\"",
            playback_interval(b), b->frames, one->detail.results->straggler_count == 0);
        playback_write(b, p->to);
        put(p, "\"></template>\n");
    }
    put(p,
        "<p class=\"legend\"><span><i class=\"key moving\"></i>Walking</span><span><i "
        "class=\"key slow\"></i>Standing, or under %g m/s</span></p>",
        SLOW);
    caption_open(p);
    put(p, "The crowd at <span id=\"moment\">%.1f</span>&nbsp;s.", time);
    if (stride > 1) put(p, " To keep the file small, as few as one person in %u is shown.", stride);
    put(p,
        "<span class=\"screen\"> Positions are up to %g&nbsp;s apart, and joined by straight "
        "lines.</span></figcaption></figure>\n",
        interval);
}
