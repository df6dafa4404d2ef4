#include "view_pace.h"

static const double shares[] = {1, 0.75, 0.5, 0.35, 0.25};

// A picture that is watched must stay worth watching, so it shrinks less, and less readily.
static const struct {
    double seconds;
    int most_steps, patience;
} aims[NEED_COUNT] = {[NEED_MOTION] = {1.0 / 10, 2, 3}, [NEED_RESPONSE] = {1.0 / 16, 4, 1}};

view_pace view_pace_start(void) {
    return (view_pace){.steps = {[NEED_MOTION] = 2, [NEED_RESPONSE] = 3}};
}

double view_pace_share(const view_pace *pace, view_need need) { return shares[pace->steps[need]]; }

void view_pace_note(view_pace *pace, view_need need, double seconds) {
    int *step = &pace->steps[need], *lean = &pace->lean[need];
    double aim = aims[need].seconds, growth = *step ? shares[*step - 1] / shares[*step] : 1;
    if (seconds > aim && *step < aims[need].most_steps) *lean = *lean > 0 ? *lean + 1 : 1;
    else if (*step && seconds * growth * growth < 0.9 * aim) *lean = *lean < 0 ? *lean - 1 : -1;
    else *lean = 0;
    if (*lean > 0 && *lean >= aims[need].patience) {
        *step += seconds > 3 * aim && *step + 1 < aims[need].most_steps ? 2 : 1;
        *lean = 0;
    } else if (*lean < -5 || (*lean < 0 && seconds < aim / 6)) {
        --*step;
        *lean = 0;
    }
}
