// The built-in rules for spectators. The core reads no XML, so they are kept as tables here, and a
// test holds examples/rules/football.sbml to the same system.
#include <stdio.h>
#include <string.h>

#include "base/decimal.h"
#include "base/try.h"
#include "mind/stands.h"

enum { MOST_SETS = 7, MOST_NUMBERS = 8, LONGEST_WORD = 32 };

typedef struct set {
    const char *name;
    uint32_t count;
    double pairs[MOST_NUMBERS];
} set;

typedef struct variable {
    const char *name;
    bool is_output;
    double low, high;
    const char *description;
    set sets[MOST_SETS];
} variable;

// clang-format off
#define FALLS(name, a, b) {name, 4, {a, 1, b, 0}}
#define RISES(name, a, b) {name, 4, {a, 0, b, 1}}
#define PEAK(name, a, b, c) {name, 6, {a, 0, b, 1, c, 0}}
#define NUDGE(name, by) PEAK(name, (by) - 10, by, (by) + 10)
#define INPUT(name, ...) {name, false, 0, 100, __VA_ARGS__}
#define EVENT(name, text) \
    {name, false, -1, 1, text, {FALLS("Theirs", -1, 0), PEAK("None", -1, 0, 1), RISES("Ours", 0, 1)}}
// The range is wider than 0 to 100, so that a centroid can reach both.
#define SCALE(name, text, a, b, c) \
    {name, true, -50, 150, text, {PEAK(a, -50, 0, 50), PEAK(b, 0, 50, 100), PEAK(c, 50, 100, 150)}}
#define FEELING(name, text) SCALE(name, text, "None", "Mild", "Strong")
#define URGE(name, text) SCALE(name, text, "No", "Maybe", "Yes")

static const variable variables[] = {
    INPUT("Mood", "How excited they are.",
          {FALLS("Bored", 30, 50), PEAK("Normal", 30, 50, 70), RISES("Excited", 50, 70), RISES("Elated", 86, 96)}),
    INPUT("Temper", "How angry they are.",
          {FALLS("Calm", 30, 50), PEAK("Stressed", 35, 50, 65), RISES("Angry", 60, 80)}),
    INPUT("Personality", "How much they show their feelings.",
          {FALLS("Aloof", 4, 16), FALLS("Reserved", 10, 70), RISES("Outgoing", 10, 70)}),
    INPUT("Neighbours", "The percentage of the nearest four who stand.",
          {FALLS("Seated", 25, 100), RISES("Standing", 25, 100)}),
    INPUT("Wave", "The percentage of those whom they watch who are in a wave.",
          {FALLS("Weak", 6, 20), RISES("Strong", 6, 20)}),

    INPUT("Game_Importance", "How much the match matters, from a friendly to a final.",
          {FALLS("Low", 0, 50), RISES("High", 50, 100)}),
    INPUT("Attitude_Against_Opponent", "How they see the other team, from friends to bitter rivals.",
          {FALLS("Friendly", 0, 100), RISES("Hostile", 0, 100)}),
    INPUT("Current_Attitude", "How they feel about their own team, from fed up to content.",
          {FALLS("Frustrated", 0, 60), RISES("Content", 0, 60)}),
    INPUT("Attitude_Against_Referee", "How they see the referee, from trust to suspicion.",
          {FALLS("Trusting", 0, 100), RISES("Suspicious", 0, 100)}),

    EVENT("Goal", "Who has scored."),
    EVENT("Miss", "Who has missed a chance."),
    EVENT("Foul", "Who has fouled."),
    EVENT("Decision", "Whom the referee has favoured."),
    EVENT("Spectacular_Move", "Who has made a spectacular move."),

    FEELING("Delight", "How pleased they are at what has just happened."),
    FEELING("Grievance", "How wronged they feel by what has just happened."),
    {"Mood_Change", true, -80, 80, "How much is added to their Mood.",
     {NUDGE("Slump", -25), NUDGE("Settle", -2.5), NUDGE("Fade", -0.9), NUDGE("Stay", 0), NUDGE("Lift", 14), NUDGE("Soar", 70)}},
    {"Temper_Change", true, -80, 80, "How much is added to their Temper.",
     {NUDGE("Melt", -50), NUDGE("Cool", -4), NUDGE("Stay", 0), NUDGE("Rise", 15), NUDGE("Flare", 55)}},
    URGE("Applaud", "The urge to applaud."),
    URGE("Cheer", "The urge to cheer."),
    URGE("Protest", "The urge to protest."),
    URGE("Jump", "The urge to jump."),
    URGE("Stand", "The urge to stand up, or to stay up."),
    SCALE("Involvement", "How long they stay up in a wave.", "Low", "Average", "High"),
    {"Join", true, -50, 150, "Above 50 they join the wave.", {PEAK("No", -50, 0, 50), PEAK("Yes", 50, 100, 150)}},
};

// Each block is named for its output, and its rules end with NULL. "Goal !Ours & Mood Bored > No 0.5"
// is IF Goal IS NOT Ours AND Mood IS Bored THEN the output IS No WITH 0.5. A rule has & or |.
#define BLOCK(...) (const char *const[]){__VA_ARGS__, NULL}
#define UNMOVED "Delight None & Grievance None & Goal !Theirs & Miss None"
static const char *const *const blocks[] = {
    BLOCK("Delight",
          "Goal Ours & Game_Importance !Low > Strong",
          "Goal Ours & Game_Importance Low > Mild",
          "Spectacular_Move Ours & Goal None > Mild",
          "Spectacular_Move Theirs & Attitude_Against_Opponent Friendly > Mild 0.6",
          "Decision Ours & Goal None > Mild 0.7",
          "Miss Theirs & Attitude_Against_Opponent Hostile > Mild 0.5",
          "Miss Ours & Current_Attitude Content > Mild",
          "Goal Theirs > None",
          "Goal !Ours & Spectacular_Move !Ours > None 0.4"),
    BLOCK("Grievance",
          "Foul Theirs & Attitude_Against_Opponent Hostile > Strong",
          "Foul Theirs & Attitude_Against_Opponent Friendly > Mild",
          "Decision Theirs & Attitude_Against_Referee Suspicious > Strong",
          "Decision Theirs & Attitude_Against_Referee Trusting > Mild",
          "Goal Theirs & Current_Attitude Frustrated > Strong",
          "Miss Ours & Current_Attitude Frustrated > Mild",
          "Foul !Theirs & Decision !Theirs > None"),
    BLOCK("Mood_Change",
          "Delight Strong > Soar",
          "Delight Mild & Goal None & Mood !Excited > Lift",
          "Delight Mild & Goal Ours > Lift",
          "Grievance !None & Goal None & Mood !Excited > Lift",
          "Goal Theirs > Slump",
          UNMOVED " & Mood Elated > Settle",
          UNMOVED " & Mood !Elated & Mood !Bored > Fade",
          UNMOVED " & Game_Importance High > Stay 0.5",
          "Mood Bored | Mood !Bored > Stay 0.01"),
    BLOCK("Temper_Change",
          "Grievance Strong > Flare",
          "Grievance Mild > Rise",
          "Goal Ours > Melt",
          "Grievance None & Goal !Ours & Temper !Calm > Cool",
          "Grievance None & Goal !Ours & Temper Calm > Stay 0.2"),
    BLOCK("Applaud",
          "Delight Mild & Mood !Bored > Yes",
          "Delight Mild & Mood Bored > Maybe",
          "Delight Strong & Personality Reserved > Yes",
          "Mood Elated & Personality Reserved > Yes",
          "Mood Excited & Personality Outgoing > Maybe 0.015",
          "Delight Strong & Personality Outgoing > No 0.2",
          "Delight None & Mood !Elated > No"),
    BLOCK("Cheer",
          "Delight Strong & Personality !Aloof > Yes",
          "Delight Mild & Personality Outgoing & Mood Excited > Maybe",
          "Mood Elated & Personality Outgoing > Yes",
          "Personality Aloof > No",
          "Mood Elated & Personality Reserved > No 0.3",
          "Delight !Strong & Mood !Elated > No"),
    BLOCK("Protest",
          "Grievance Strong & Personality !Aloof > Yes",
          "Grievance Mild & Personality Outgoing > Yes",
          "Grievance Mild & Personality Reserved > Maybe 0.5",
          "Temper Angry & Personality Outgoing & Delight None > Maybe",
          "Grievance None | Personality Aloof > No"),
    BLOCK("Jump",
          "Delight Strong & Personality Outgoing > Yes",
          "Mood Elated & Personality Outgoing & Neighbours Standing > Maybe",
          "Delight !Strong | Personality Reserved > No"),
    BLOCK("Stand",
          "Goal Ours | Mood Elated > Yes",
          "Grievance Strong & Personality Outgoing > Yes",
          "Miss Ours & Mood !Bored & Personality !Aloof > Yes",
          "Spectacular_Move Ours & Personality Outgoing > Maybe",
          "Neighbours Standing & Mood Excited > Maybe 0.3",
          "Goal !Ours & Mood !Elated & Personality Reserved > No",
          "Goal !Ours & Mood !Elated & Grievance !Strong > No"),
    BLOCK("Involvement", // Table 2 of the paper.
          "Wave Strong | Mood Normal > Average",
          "Wave Strong | Mood Excited > High",
          "Wave Weak & Mood Bored > Low"),
    BLOCK("Join",
          "Wave Strong & Involvement !Low & Mood !Bored & Personality !Aloof > Yes",
          "Wave Weak | Involvement Low | Mood Bored | Personality Aloof > No"),
};
// clang-format on

static throng_status add_variable(throng_fuzzy *rules, const variable *v, throng_error *err) {
    const throng_fuzzy_variable made = {.name = v->name,
                                        .description = v->description,
                                        .is_output = v->is_output,
                                        .low = v->low,
                                        .high = v->high};
    RETURN_IF_FAILED(throng_fuzzy_add_variable(rules, &made, err));
    for (const set *s = v->sets; s < v->sets + MOST_SETS && s->name; s++) {
        const throng_fuzzy_set shape = {.name = s->name,
                                        .variable = rules->variable_count - 1,
                                        .numbers = s->pairs,
                                        .number_count = s->count};
        RETURN_IF_FAILED(throng_fuzzy_add_set(rules, &shape, err));
    }
    return THRONG_OK;
}

// Copies the next word, and steps past it.
static const char *take_word(const char **text, char word[LONGEST_WORD]) {
    size_t length = strcspn(*text, " ");
    (void)snprintf(word, LONGEST_WORD, "%.*s", (int)length, *text);
    *text += length + ((*text)[length] == ' ');
    return word;
}

static throng_status add_term(throng_fuzzy *rules, const char **text, uint32_t *number,
                              throng_error *err) {
    char name[LONGEST_WORD], word[LONGEST_WORD];
    take_word(text, name);
    bool negated = *take_word(text, word) == '!';
    throng_fuzzy_node node = {.kind = THRONG_NODE_IS};
    RETURN_IF_FAILED(throng_fuzzy_need_set(rules, name, word + negated, 0, &node.set, err));
    RETURN_IF_FAILED(throng_fuzzy_add_node(rules, &node, number, err));
    node = (throng_fuzzy_node){
        .kind = THRONG_NODE_HEDGE, .left = *number, .hedge = {.kind = THRONG_HEDGE_NOT}};
    return negated ? throng_fuzzy_add_node(rules, &node, number, err) : THRONG_OK;
}

static throng_status add_rule(throng_fuzzy *rules, const char *output, const char *text,
                              throng_error *err) {
    char word[LONGEST_WORD];
    throng_fuzzy_conclusion conclusion = {0};
    throng_fuzzy_rule rule = {.block = rules->block_count - 1,
                              .weight = 1,
                              .conclusions = &conclusion,
                              .conclusion_count = 1};
    RETURN_IF_FAILED(add_term(rules, &text, &rule.condition, err));
    while (*take_word(&text, word) != '>') {
        throng_fuzzy_node both = {.kind = *word == '&' ? THRONG_NODE_AND : THRONG_NODE_OR,
                                  .left = rule.condition};
        RETURN_IF_FAILED(add_term(rules, &text, &both.right, err));
        RETURN_IF_FAILED(throng_fuzzy_add_node(rules, &both, &rule.condition, err));
    }
    RETURN_IF_FAILED(
        throng_fuzzy_need_set(rules, output, take_word(&text, word), 0, &conclusion.set, err));
    if (*text) (void)throng_parse_number(text, strlen(text), &rule.weight);
    return throng_fuzzy_add_rule(rules, &rule, err);
}

static throng_status build(throng_fuzzy *rules, throng_error *err) {
    for (size_t i = 0; i < sizeof variables / sizeof *variables; i++)
        RETURN_IF_FAILED(add_variable(rules, &variables[i], err));
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        const char *const *texts = blocks[i], *output = *texts;
        RETURN_IF_FAILED(throng_fuzzy_add_block(rules, &(throng_fuzzy_block){.name = output}, err));
        while (*++texts) RETURN_IF_FAILED(add_rule(rules, output, *texts, err));
    }
    return throng_fuzzy_finish(rules, err);
}

throng_status throng_football_rules(const throng_allocator *allocator, throng_fuzzy **out,
                                    throng_error *err) {
    RETURN_IF_FAILED(throng_fuzzy_create("Football", NULL, allocator, out, err));
    throng_status status = build(*out, err);
    if (status == THRONG_OK) return status;
    throng_fuzzy_destroy(*out);
    *out = NULL;
    return status;
}
