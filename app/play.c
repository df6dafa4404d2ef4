// throng play: the swarm puzzle in a window, in a picture, or checked in bulk.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "bench_trial.h"
#include "commands.h"
#include "formats/png.h"
#include "formats/text.h"
#include "interrupt.h"
#include "outputs.h"
#include "play_painter.h"
#include "play_still.h"
#include "run_request.h"

#define BUSY_RATE 60    // Frames a second, while something is being done.
#define CALM_RATE 20    // While only the scenery moves.
#define CALM_AFTER 2    // Seconds with no input.
#define ASLEEP_AFTER 60 // The picture then stands still.

static const char *const games[] = {"firefly", "pso", "abc", NULL};
static const char *const theme_words[] = {"meadow", "pond", "orchard", NULL};
static const play_theme *const themes[] = {&meadow_theme, &pond_theme, &orchard_theme};

typedef struct player {
    command_line line;
    const char *image, *save;
    uint32_t level, seed, verify;
    int theme, still;
    double speed;
    throng_path usual_save;

    throng_algorithm *algorithm;
    view_window *window;
    play_painter painter;
    play_game game;
} player;

// ---- With no window ----

static throng_status verify(player *p, throng_error *err) {
    const throng_puzzle *puzzle = &p->game.puzzle;
    throng_level_tally tally = {0};
    for (uint32_t number = 1; number <= p->verify; number++) {
        throng_level level;
        RETURN_IF_FAILED(throng_level_make(puzzle, number, &level, err));
        RETURN_IF_FAILED(throng_level_check(puzzle, &level, &tally, err));
    }
    printf("%s, levels 1 to %u, at a pace of ", p->painter.name, tally.levels);
    if (puzzle->slowness > 0) printf("%g for each creature\n", puzzle->slowness);
    else printf("1\n");
    printf("  The solver's layout wins     %5u\n"
           "  The starting layout loses    %5u\n"
           "  Three adjacent daisies trap  %5u (%u with the minimum on the jar)\n",
           tally.solutions_won, tally.starts_lost, tally.trapped, tally.balanced_traps);
    if (tally.solutions_won + tally.starts_lost + tally.trapped == 3 * tally.levels)
        return THRONG_OK;
    return throng_fail(err, THRONG_UNSUPPORTED, "throng play: not every level passed");
}

static throng_status draw_still(player *p, throng_error *err) {
    throng_output *output;
    RETURN_IF_FAILED(throng_output_open(p->image, &output, err));
    const view_image *picture = &p->painter.canvas.image;
    throng_status status = play_up_to(&p->game, (play_still)p->still, err);
    if (status == THRONG_OK) status = play_paint(&p->painter, &p->game, err);
    if (status == THRONG_OK)
        status = throng_png_write(picture->pixels, picture->width, picture->height, output, err);
    if (status == THRONG_OK) status = outputs_publish(&output, 1, err);
    throng_output_close(output);
    return status;
}

// ---- The window ----

static throng_status show(player *p, throng_error *err) {
    static const char *const doings[] = {"menu", "arranging", "simulating", "won", "game over"};
    play_game *g = &p->game;
    RETURN_IF_FAILED(play_paint(&p->painter, g, err));
    char title[128];
    (void)snprintf(title, sizeof title, "%s, level %u: %s", p->painter.theme->title, g->chosen,
                   doings[g->screen]);
    return view_window_show(p->window, &p->painter.canvas.image, title, err);
}

// A save that fails does not end the game. The next win tries again.
static void keep_progress(player *p) {
    if (!p->game.unsaved) return;
    throng_error note, why;
    throng_status status = play_save_write(p->save, &p->game.progress, &note, &why);
    if (note.status != THRONG_OK) print_message(note.message);
    if (status != THRONG_OK) warn(NULL, "progress is not saved: %s", why.message);
    p->game.unsaved = false;
}

static throng_status keep_playing(player *p, throng_error *err) {
    play_game *g = &p->game;
    double painted = bench_now(), stirred = painted;
    while (!g->quit && !interrupt_noted()) {
        double now = bench_now();
        if (g->screen == SCREEN_SIMULATE) stirred = now;
        double due = painted + 1.0 / (now < stirred + CALM_AFTER ? BUSY_RATE : CALM_RATE);
        bool asleep = now > stirred + ASLEEP_AFTER;
        view_event event;
        bool happened = view_window_wait(p->window, asleep ? 0.2 : due - now, &event);
        uint32_t width, height;
        view_window_size(p->window, &width, &height);
        g->stage = stage_of(width, height);
        if (happened) {
            if (event.kind != EVENT_OTHER) stirred = bench_now();
            RETURN_IF_FAILED(play_handle(g, &event, err));
            // All that waits is handled first, unless it would hold up the picture for long.
            if (bench_now() < due + 0.1) continue;
        } else if (asleep) continue;
        now = bench_now();
        RETURN_IF_FAILED(play_advance(g, p->speed * fmin(now - painted, 0.1), err));
        painted = now;
        keep_progress(p);
        RETURN_IF_FAILED(show(p, err));
    }
    keep_progress(p);
    return THRONG_OK;
}

// A user's file is known by its name, kept apart from the names of ours.
static throng_status find_progress(player *p, throng_error *err) {
    char name[256];
    bool ours = throng_word_index(games, p->line.operand) >= 0;
    (void)snprintf(name, sizeof name, "%s%.200s", ours ? "" : "file-",
                   throng_file_name(p->line.operand));
    if (!p->save) {
        RETURN_IF_FAILED(play_save_path(name, &p->usual_save, err));
        p->save = p->usual_save.text;
    }
    throng_error note;
    RETURN_IF_FAILED(play_save_read(p->save, &p->game.progress, &note, err));
    p->game.save_set_aside = note.status != THRONG_OK;
    if (note.status != THRONG_OK) print_message(note.message);
    return THRONG_OK;
}

static throng_status play_in_window(player *p, throng_error *err) {
    const view_purpose purpose = {
        .command = "throng play",
        .instead = "use --image F.png for a picture of a screen, or --verify N to check levels",
        .fingers = true};
    play_game *g = &p->game;
    RETURN_IF_FAILED(view_window_connect(purpose, &p->window, err));
    RETURN_IF_FAILED(find_progress(p, err));
    play_begin(g);
    if (p->level) {
        g->chosen = p->level;
        RETURN_IF_FAILED(play_act(g, ACTION_PLAY, err));
    }
    RETURN_IF_FAILED(play_paint(&p->painter, g, err)); // So that the window never shows empty.
    interrupt_catch();
    RETURN_IF_FAILED(view_window_open(p->window, g->stage.width, g->stage.height, err));
    return keep_playing(p, err);
}

// ---- The command line ----

static throng_status check_options(const player *p, throng_error *err) {
    if (p->still >= 0 && !p->image)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "throng play: --screen needs --image F.png");
    if (p->verify && p->image)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng play: give --verify or --image, not both");
    if (p->save && (!*p->save || strcmp(p->save, "-") == 0 || strlen(p->save) > 2000))
        return options_refuse("play", "--save", p->save, "the path of a file", err);
    return outputs_check_name("play", "--image", p->image, ".png", "", err);
}

static throng_status parse(player *p, char **arguments, throng_error *err) {
    const char *size = "1200x800";
    const option options[] = {
        {"--level", "N", "Skip the menu and open this level", .whole = &p->level, .low = 1,
         .high = THRONG_LAST_LEVEL},
        {"--theme", NULL, "Default: pond for pso, orchard for abc, or else meadow",
         .word = &p->theme, .words = theme_words},
        {"--seed", "N", "Another set of levels. Default 0", .whole = &p->seed, .high = UINT32_MAX},
        {"--size", "WxH", "Of the window at first, or the image. Default 1200x800", .text = &size},
        {"--speed", "X", "Of all that moves. Default 1", .number = &p->speed, .low = 0.1,
         .high = 100},
        {"--save", "FILE", "For progress. Default: in $XDG_DATA_HOME/throng", .text = &p->save},
        {"--image", "F.png", "Draw one screen instead, with no display", .text = &p->image},
        {"--screen", NULL, "Which to draw. Default level", .word = &p->still,
         .words = play_still_words},
        {"--verify", "N", "Simulate the solution, start and a trap of levels 1 to N",
         .whole = &p->verify, .low = 1, .high = THRONG_LAST_LEVEL},
        {0},
    };
    const command_syntax syntax = {
        .name = "play",
        .operand = "GAME",
        .about =
            "A puzzle that a swarm algorithm plays out. GAME is firefly, pso, abc or an\n"
            "algorithm file. Drag the daisies until their middle is at the jar, and simulate.\n"
            "Keys: arrows and Tab move, Space lifts and plants, Enter simulates, U undoes,\n"
            "H hints, R restarts, Esc is the menu and Q quits.",
        .examples = "  throng play firefly\n"
                    "  throng play my_algorithm.yaml --theme pond\n"
                    "  throng play abc --level 12 --screen won --image won.png\n"
                    "  throng play pso --verify 1000\n",
        .options = options,
    };
    RETURN_IF_FAILED(options_parse(&syntax, arguments, &p->line, err));
    if (p->line.helped) return THRONG_OK;
    uint32_t width, height;
    RETURN_IF_FAILED(read_picture_size("play", size, &width, &height, err));
    p->game.stage = stage_of(width, height);
    return check_options(p, err);
}

static throng_status work(player *p, char **arguments, throng_error *err) {
    RETURN_IF_FAILED(parse(p, arguments, err));
    if (p->line.helped) return THRONG_OK;
    RETURN_IF_FAILED(throng_algorithm_load(p->line.operand, &p->algorithm, err));
    RETURN_IF_FAILED(throng_puzzle_prepare(p->algorithm, p->seed, &p->game.puzzle, err));
    if (p->theme < 0) p->theme = throng_word_index(games, p->line.operand);
    p->painter.theme = themes[p->theme < 0 ? 0 : p->theme];
    p->painter.name = throng_algorithm_name(p->algorithm);
    if (p->verify) return verify(p, err);
    if (!p->image) return play_in_window(p, err);
    if (p->still < 0) p->still = STILL_LEVEL;
    play_begin(&p->game);
    if (p->level) p->game.chosen = p->level;
    return draw_still(p, err);
}

throng_status command_play(char **arguments, throng_error *err) {
    player p = {.theme = -1, .still = -1, .speed = 1};
    throng_status status = work(&p, arguments, err);
    view_window_destroy(p.window);
    play_end(&p.game);
    play_painter_release(&p.painter);
    throng_algorithm_destroy(p.algorithm);
    return status;
}
