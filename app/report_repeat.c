// The last sections of a report: how far to trust it, and how to make it again.
#include <inttypes.h>
#include <string.h>

#include "report_page.h"
#include "world/model_settings.h"

void report_assumptions(page *p) {
    static const char *const models[] = {THRONG_MODEL_NAMES};
    const throng_scene *scene = p->f->items->scene;
    bool is_simulated = !scene->crowd_count;
    for (uint32_t i = 0; i < scene->crowd_count; i++) is_simulated |= !scene->crowds[i].playback;
    if (!is_simulated) {
        put(p, "<p>Everybody here follows a recording, so no model decides where they go. A person "
               "gets out when their track ends.</p>");
        return;
    }
    put(p,
        "<p>Each person is simulated as a disc, by throng's <code>%s</code> model, in steps of "
        "%g&nbsp;s for at most %s&nbsp;s%s. The seed decides where people start, their bodies, "
        "their speeds and their delays.</p>",
        models[scene->world.model], scene->world.time_step,
        count_phrase((double)scene->steps * scene->world.time_step).text,
        p->f->count > 1 ? ", unless a variant says otherwise" : "");
    put_file(p, "limits.html");
    put(p, "<p>");
    put_door_flows(p);
    put(p, "The handbook's figure is for the width less a margin at each side, so by its method a "
           "queue at a door may take twice as long.</p>");
    if (p->f->seeds > 1) put_file(p, "statistics.html");
}

// As a POSIX shell would need it.
static void put_argument(page *p, const char *text) {
    size_t plain = strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789_-+=.,/:@");
    if (plain && !text[plain]) {
        put(p, " %s", text);
        return;
    }
    put(p, " '");
    for (; *text; text++) put(p, "%s", *text == '\'' ? "'\\''" : (char[]){*text, 0});
    put(p, "'");
}

static void put_setting(page *p, const char *setting) {
    if (strncmp(setting, "seed=", 5) == 0) return;
    put(p, " --set");
    put_argument(p, setting);
}

static void put_commands(page *p) {
    const findings *f = p->f;
    put(p,
        "<p>This report was made by throng %s, with this command. The same version and files "
        "give the same figures on any machine.</p><pre id=\"command\">throng %s",
        throng_version(), f->command);
    for (char **argument = f->arguments; *argument; argument++) put_argument(p, *argument);
    put(p, "</pre>");
    if (strcmp(f->command, "study") != 0) return;
    put(p, "<p>These repeat the runs that are drawn, and print their state hashes. Any other run "
           "differs only in its seed.</p><pre id=\"single-runs\">");
    EACH_FINDING(one, p) {
        put(p, "throng run");
        put_argument(p, f->files->path);
        for (uint32_t i = 0; i < f->common->count; i++) put_setting(p, f->common->items[i]);
        for (uint32_t i = 0; i < one->variant->setting_count; i++)
            put_setting(p, one->variant->settings[i]);
        put(p, " --seed %s --summary -\n", seed_phrase(one->trials[one->shown].seed).text);
    }
    put(p, "</pre>\n");
}

static void put_files(page *p) {
    const char *const *columns = COLUMNS("File", "SHA-256");
    table_open(p, "files", "The files that were read. sha256sum checks them.", columns);
    for (const source_file *file = p->f->files; file < p->f->files + p->f->file_count; file++) {
        cell_text(p, file->path);
        cell_text(p, file->digest.hex[0] ? file->digest.hex : "Not a file that can be read again");
    }
    table_close(p);
}

enum { HASHES_ACROSS = 3 }; // Variants to a table, which is what fits across a page.

static void put_hashes(page *p, uint32_t first) {
    const findings *f = p->f;
    uint32_t count = f->count - first < HASHES_ACROSS ? f->count - first : HASHES_ACROSS;
    phrase titles[HASHES_ACROSS], name = phrase_of("runs-%u", first / HASHES_ACROSS + 1);
    const char *columns[2 + 2 * HASHES_ACROSS] = {"#Seed"};
    for (uint32_t i = 0; i < count; i++) {
        titles[i] = f->count > 1 ? phrase_of("#%.180s (s)", f->items[first + i].variant->name)
                                 : phrase_of("#Time to clear (s)");
        columns[1 + 2 * i] = titles[i].text;
        columns[2 + 2 * i] = "State hash";
    }
    phrase which = count == f->count ? phrase_of("%s", "")
                   : count == 1      ? phrase_of(", in variant %u", first + 1)
                                : phrase_of(", in variants %u to %u", first + 1, first + count);
    table_open(
        p, name.text,
        phrase_of("Each run's time to clear, and the hash of its last state%.40s.", which.text)
            .text,
        columns);
    for (uint32_t seed = 0; seed < f->seeds; seed++) {
        cell_text(p, seed_phrase(f->first_seed + seed).text);
        for (uint32_t i = 0; i < count; i++) {
            const trial *t = &f->items[first + i].trials[seed];
            cell_number(p, t->curve[CURVE_STEPS], 1);
            cell_text(p, phrase_of("%016" PRIx64, t->hash).text);
        }
    }
    table_close(p);
}

void report_repeat(page *p) {
    put_commands(p);
    put_files(p);
    if (p->f->scene_text)
        put(p, "<h3>%s</h3><pre id=\"scene\">\n%s</pre>\n", throng_file_name(p->f->files->path),
            p->f->scene_text);
    for (uint32_t first = 0; first < p->f->count; first += HASHES_ACROSS) put_hashes(p, first);
}
