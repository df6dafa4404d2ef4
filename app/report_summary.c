// The first page of a report: what was found, in plain words.
#include <math.h>

#include "report_page.h"

static void put_card(page *p, const finding *one) {
    const statistic *s = &one->statistics[FIGURE_CLEAR];
    const estimate *e = &s->runs;
    uint32_t seeds = p->f->seeds;
    put(p, "<div class=\"card v%u%s\">", style_of(p, one), one->uncleared ? " failed" : "");
    if (p->f->count > 1) put(p, "<p class=\"heading\">%s</p>", one->variant->name);
    if (!e->count) put(p, "<p class=\"big\">No end</p><p>Nobody has a last stop</p>");
    else if (one->uncleared && seeds == 1)
        put(p, "<p class=\"big\">Not cleared</p><p>after %s</p>",
            time_phrase(one->trials->seconds).text);
    else if (one->uncleared)
        put(p, "<p class=\"big\">Not cleared</p><p>in %u of %u runs</p>", one->uncleared, seeds);
    else
        put(p, "<p class=\"big\">%s</p><p>%s to clear %s</p>", time_phrase(e->mean).text,
            seeds > 1 ? "on average," : "", people_phrase(one->trials->due).text);
    if (seeds > 1 && isfinite(e->p95))
        put(p, "<p class=\"more\">95th percentile <b>%s</b></p>", time_phrase(e->p95).text);
    if (p->f->cover.limit > 0)
        put(p,
            finding_passes(p->f, one) ? "<p class=\"verdict\"><b>Pass</b> within %s</p>"
                                      : "<p class=\"verdict fail\"><b>Fail</b> not within %s</p>",
            time_phrase(p->f->cover.limit).text);
    put(p, "</div>");
}

// With no variants to set side by side, there is room for these.
static void put_crowding_cards(page *p, const finding *one) {
    const char *when = p->f->seeds > 1 ? ", on average" : "";
    put(p,
        "<div class=\"card v7\"><p class=\"big\">%.1f people/m&sup2;</p><p>at the "
        "densest%s</p></div>",
        finding_estimate(one, "all", "", "peak_density").mean, when);
    put(p, "<div class=\"card v7\"><p class=\"big\">%s</p><p>in the largest jam%s</p></div>",
        people_phrase(finding_estimate(one, "all", "", "largest_jam").mean).text, when);
}

static void put_subject(page *p, const finding *one) {
    if (p->f->count > 1) put(p, "<b><q>%s</q></b>", one->variant->name);
    else put(p, floor_lost(one->scene) > 0 ? "The floor that was kept" : "The place");
}

static void put_failure(page *p, const finding *one) {
    const trial *worst = &one->trials[one->shown];
    throng_reason chief = 0;
    for (throng_reason why = 0; why < THRONG_NO_END; why++)
        if (worst->reasons[why] > worst->reasons[chief]) chief = why;
    put_subject(p, one);
    put(p, " <b>did not clear</b> within %s", time_phrase(worst->seconds).text);
    if (p->f->seeds > 1)
        put(p, " in %u of its %u runs, so its mean is known only to be over %s", one->uncleared,
            p->f->seeds, time_phrase(finding_least_mean(one, p->f->seeds)).text);
    put(p, ". %s %s of %s had not got out, %s %s.",
        p->f->seeds > 1 ? "In the worst run," : "By then", count_phrase(worst->overdue).text,
        people_phrase(worst->due).text,
        worst->reasons[chief] == worst->overdue
            ? "all of them"
            : phrase_of("%.100s of them", count_phrase(worst->reasons[chief]).text).text,
        throng_reason_words(chief));
}

double printed_change(const page *p, const finding *one) {
    if (isnan(one->statistics[FIGURE_CLEAR].change.mean)) return NAN;
    return as_printed(one->statistics[FIGURE_CLEAR].runs.mean) -
           as_printed(p->f->items->statistics[FIGURE_CLEAR].runs.mean);
}

static void put_change(page *p, const finding *one) {
    const estimate *change = &one->statistics[FIGURE_CLEAR].change;
    const finding *first = p->f->items;
    double base = first->statistics[FIGURE_CLEAR].runs.mean;
    if (isnan(change->mean)) return;
    if (change->least == 0 && change->most == 0)
        put(p, " That is the same as <q>%s</q> in every run.", first->variant->name);
    else if (fabs(change->mean) < 0.05 && !(change->high - change->low > 1))
        put(p, " That is the same as <q>%s</q>, to a tenth of a second.", first->variant->name);
    else if (change->low <= 0 && change->high >= 0)
        put(p,
            " These runs show <b>no clear difference</b> from <q>%s</q>: it may be from %s "
            "quicker to %s slower.",
            first->variant->name, time_phrase(fabs(change->low)).text,
            time_phrase(change->high).text);
    else {
        put(p, " That is <b>%s %s</b> than <q>%s</q>",
            time_phrase(fabs(printed_change(p, one))).text, change->mean > 0 ? "longer" : "shorter",
            first->variant->name);
        if (base > 0)
            put(p, " (%s%.0f%%)", change->mean > 0 ? "+" : "\xe2\x88\x92",
                100 * fabs(change->mean) / base);
        put(p, isnan(change->low) ? ", though one run cannot tell a difference from chance."
                                  : ", which is more than chance would explain.");
    }
}

static void put_result(page *p, const finding *one) {
    const estimate *e = &one->statistics[FIGURE_CLEAR].runs;
    put(p, "<li>");
    if (one->uncleared) put_failure(p, one);
    else if (!e->count) {
        put_subject(p, one);
        put(p, " has no time to clear, since its people stand, wander or go round without end.");
    } else {
        put_subject(p, one);
        put(p, " clears in %s", time_phrase(e->mean).text);
        put(p, p->f->seeds > 1 ? " on average." : ".");
        put_change(p, one);
        if (p->f->seeds > 1)
            put(p, " Its %u runs took from %s to %s.", p->f->seeds, time_phrase(e->least).text,
                time_phrase(e->most).text);
    }
    put(p, "</li>\n");
}

static void put_crowding(page *p) {
    const finding *where = NULL;
    const throng_jam *worst = NULL;
    EACH_FINDING(one, p) {
        uint32_t index;
        if (!largest_jams(one->detail.results, &index, 1)) continue;
        const throng_jam *jam = &one->detail.results->jams[index];
        if (worst && jam->person_seconds <= worst->person_seconds) continue;
        worst = jam;
        where = one;
    }
    if (!worst) {
        put(p, "<li>No jam formed%s.</li>\n", p->f->seeds > 1 ? " in the runs that are drawn" : "");
        return;
    }
    put(p, "<li>The worst jam forms <b>%s</b>", jam_place(where->detail.results, worst).text);
    if (p->f->count > 1) put(p, " in <q>%s</q>", where->variant->name);
    put(p, ". ");
    if (p->f->seeds > 1) put(p, "In the %s run it", where->uncleared ? "worst" : "median");
    else put(p, "It");
    put(p,
        " holds up to %s and lasts %s. It is number 1 on <a href=\"#jams\">the map of "
        "jams</a>.</li>\n",
        people_phrase(worst->most_people).text,
        time_phrase(round(worst->to) - round(worst->from)).text);
}

static void put_density(page *p) {
    const finding *worst = NULL, *densest = NULL;
    double most = 0;
    EACH_FINDING(one, p) {
        double people = finding_estimate(one, "all", "", "people_above").mean;
        if (people > most) worst = one;
        most = fmax(most, people);
    }
    double limit = (worst ? worst : p->f->items)->detail.results->density_limit;
    if (!worst) {
        put(p, "<li>Nobody is in a crowd denser than %g people/m&sup2;.</li>\n", limit);
        return;
    }
    put(p, "<li>");
    if (p->f->count > 1) put(p, "Crowding is worst in <q>%s</q>. ", worst->variant->name);
    put(p, "%s spend%s time <b>above %g people/m&sup2;</b>%s. ",
        most < 1 ? "Less than one person" : people_phrase(most).text, most < 1.5 ? "s" : "", limit,
        p->f->seeds > 1 ? " in an average run" : "");
    estimate peak = finding_estimate(worst, "all", "", "peak_density");
    if (p->f->seeds == 1) put(p, "The density reaches %.1f.", peak.most);
    else
        put(p, "The density peaks at %.1f on average, and at %.1f in the worst run.", peak.mean,
            peak.most);
    EACH_FINDING(one, p) {
        double own = finding_estimate(one, "all", "", "peak_density").most;
        if (as_printed(own) <= as_printed(peak.most)) continue;
        peak.most = own;
        densest = one;
    }
    if (densest) put(p, " In <q>%s</q> it reaches %.1f.", densest->variant->name, peak.most);
    put(p, "</li>\n");
}

static void put_requirement(page *p) {
    const findings *f = p->f;
    uint32_t passed = 0;
    EACH_FINDING(one, p) passed += finding_passes(f, one);
    put(p, "<li><b>The required time is %s</b>, judged on ", time_phrase(f->cover.limit).text);
    if (f->seeds > 1) put(p, "the 95th percentile of %u runs", f->seeds);
    else put(p, "one run, which gives no 95th percentile");
    if (f->count > 1 && (!passed || passed == f->count))
        put(p, ". <b>%s variant passes.</b>", passed ? "Every" : "No");
    else if (f->count > 1)
        put(p, ". <b>%u of the %u variants pass%s.</b>", passed, f->count, passed == 1 ? "es" : "");
    else put(p, ". <b>The place %s.</b>", passed ? "passes" : "fails");
    if (f->seeds > 1 && f->seeds < FEWEST_FOR_PERCENTILE_INTERVAL)
        put(p, " With fewer than %u runs that percentile is rough.",
            FEWEST_FOR_PERCENTILE_INTERVAL);
    put(p, "</li>\n");
}

void report_summary(page *p) {
    uint32_t uncleared = 0, due = 0;
    if (p->f->interrupted)
        put(p,
            "<p class=\"caution\"><b>This run was interrupted</b> after %s, and the report "
            "stops there.</p>",
            time_phrase(p->f->items->trials->seconds).text);
    put(p, "<div class=\"cards\">");
    EACH_FINDING(one, p) put_card(p, one);
    if (p->f->count == 1) put_crowding_cards(p, p->f->items);
    put(p, "</div>\n");
    put_alerts(p);
    put(p, "<ul class=\"findings\">");
    if (p->f->cover.limit > 0) put_requirement(p);
    EACH_FINDING(one, p) {
        put_result(p, one);
        uncleared += one->uncleared;
        due |= one->trials->due;
    }
    put_crowding(p);
    put_density(p);
    if (due && !uncleared && p->f->seeds * p->f->count > 1)
        put(p, "<li>Everybody got out, in all %u runs.</li>", p->f->seeds * p->f->count);
    put(p, "</ul>\n");
    put_caution(p);
    put_clearing_curves(p);
}
