#include "report.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/try.h"
#include "formats/number.h"
#include "report_page.h"
#include "scene/run.h"

static const struct section {
    const char *id, *title;
    section_fn *write;
} sections[] = {
    {"summary", "Summary", report_summary},
    {"place", "The place and its people", report_place},
    {"times", "Time to clear", report_times},
    {"replay", "Replay", report_replay},
    {"doors", "Exits and flows", report_doors},
    {"density", "Density and level of service", report_density},
    {"jams", "Jams", report_jams},
    {"stragglers", "Who never got out", report_stragglers},
    {"assumptions", "Assumptions and limits", report_assumptions},
    {"repeat", "Repeating the results", report_repeat},
};
enum { SECTION_COUNT = sizeof sections / sizeof *sections };

// SOURCE_DATE_EPOCH fixes it, for a report that is the same to the byte.
static phrase today(void) {
    const char *fixed = getenv("SOURCE_DATE_EPOCH");
    uint64_t seconds;
    time_t now = fixed && throng_parse_whole(fixed, &seconds) ? (time_t)seconds : time(NULL);
    struct tm day;
    phrase out = {""};
    if (fixed ? gmtime_r(&now, &day) : localtime_r(&now, &day))
        (void)strftime(out.text, sizeof out.text, "%d %B %Y", &day);
    return phrase_of("%.100s", out.text + (out.text[0] == '0'));
}

static void put_credits(page *p) {
    const report_cover *c = &p->f->cover;
    if (!c->project && !c->author && !c->revision) return;
    put(p, "<dl class=\"credits\">");
    if (c->project) put(p, "<div><dt>Project</dt><dd>%s</dd></div>", c->project);
    if (c->author) put(p, "<div><dt>Author</dt><dd>%s</dd></div>", c->author);
    if (c->revision) put(p, "<div><dt>Revision</dt><dd>%s</dd></div>", c->revision);
    put(p, "</dl>");
}

static void put_heading(page *p, const char *title) {
    const findings *f = p->f;
    put(p, "<header><p class=\"kind\">Crowd simulation report</p><h1>%s</h1>", title);
    put_credits(p);
    put(p, "<dl><div><dt>Scene</dt><dd>%s</dd></div>", throng_file_name(f->files->path));
    if (f->count > 1) put(p, "<div><dt>Variants</dt><dd>%u</dd></div>", f->count);
    else
        put(p, "<div><dt>People</dt><dd>%s</dd></div>", count_phrase(f->items->scene->people).text);
    put(p, "<div><dt>Seed%s</dt><dd>%s", f->seeds > 1 ? "s" : "", seed_phrase(f->first_seed).text);
    if (f->seeds > 1) put(p, " to %s", seed_phrase(f->first_seed + f->seeds - 1).text);
    put(p, "</dd></div><div><dt>Date</dt><dd>%s</dd></div>", today().text);
    put(p, "<div><dt>Software</dt><dd>throng %s</dd></div></dl></header>\n", throng_version());
}

static void put_contents(page *p) {
    put(p, "<nav aria-label=\"Contents\"><h3>Contents</h3><ol>");
    for (const struct section *s = sections; s < sections + SECTION_COUNT; s++)
        put(p, "<li><a href=\"#%s\">%s</a></li>", s->id, s->title);
    put(p, "</ol></nav>\n");
}

// At the foot of each printed page. In a style sheet only escapes keep a text a text.
static void put_running_title(page *p, const char *title) {
    put(p, "@page { @bottom-left { content: \"");
    for (const unsigned char *at = (const unsigned char *)title; *at; at++)
        (void)fprintf(p->to, *at < 0x80 ? "\\%06x" : "%c", *at);
    put(p, " \"; } }\n");
}

static void put_document(page *p) {
    const char *title = p->f->cover.title ? p->f->cover.title : throng_file_name(p->f->files->path);
    put(p,
        "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
        "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
        "<title>%s</title>\n<style>\n",
        title);
    put_file(p, "report.css");
    put_file(p, "drawings.css");
    put_file(p, "print.css");
    put_running_title(p, title);
    put(p, "</style></head>\n<body><main>");
    put_heading(p, title);
    for (uint32_t i = 0; i < SECTION_COUNT; i++) {
        put(p, "<section id=\"%s\"><h2><span>%u</span>%s</h2>\n", sections[i].id, i + 1,
            sections[i].title);
        sections[i].write(p);
        if (i == 0) put_contents(p);
        put(p, "</section>\n");
    }
    put(p, "</main>\n<script type=\"module\">\n");
    put_file(p, "report.js");
    put(p, "</script></body></html>\n");
}

throng_status report_write(const findings *f, throng_output *output, throng_error *err) {
    char *text = NULL;
    size_t size = 0;
    page p = {.to = open_memstream(&text, &size), .f = f};
    if (!p.to) return throng_fail_memory(err);
    plan_choose_box(&p);
    for (uint32_t i = 0; i < f->count; i++)
        p.failed |= !doorways_measure(f->items[i].scene, &f->items[i].detail, p.doorways[i]);
    put_document(&p);
    p.failed |= ferror(p.to) != 0;
    p.failed |= fclose(p.to) != 0;
    throng_status status =
        p.failed ? throng_fail_memory(err) : throng_output_write(output, text, size, err);
    free(text);
    return status;
}

static throng_status study_one_run(findings *f, const throng_scene *scene, witness seen,
                                   throng_error *err) {
    static const variant only = {.name = "This run"};
    RETURN_IF_FAILED(findings_add(f, &only, scene, err));
    f->items->detail = seen;
    if (!trial_of(seen.results, f->first_seed, seen.hash, f->items->trials))
        return throng_fail_memory(err);
    return findings_analyse(f, err);
}

throng_status report_of_run(const finished_run *r, throng_output *output, throng_error *err) {
    throng_run_info state;
    throng_run_describe(r->run, &state, sizeof state);
    findings f = {.command = "run",
                  .arguments = r->arguments,
                  .common = r->settings,
                  .cover = r->cover,
                  .interrupted = !state.finished,
                  .seeds = 1};
    witness seen = {
        .playback = *r->playback, .results = r->results, .hash = throng_run_hash(r->run)};
    throng_status status = study_one_run(&f, r->run->scene, seen, err);
    if (status == THRONG_OK) status = report_write(&f, output, err);
    f.items->detail = (witness){0}; // It was only borrowed.
    findings_clear(&f);
    return status;
}
