// One system of 2 inputs with 3 sets each and 9 rules, in fuzzylite and in throng, on one core and
// the same inputs. Prints both rates, and how far apart the results are.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include <fl/Headers.h>

#include "bench_rules.h"
extern "C" {
#include "mind/fuzzy.h"
}

namespace {

constexpr uint32_t output = 2, people = BENCH_SPECTATORS, rounds = 8, repeats = 100;
using column = std::vector<float>;

void require(throng_status status, const throng_error &err) {
    if (status != THRONG_OK) throw std::runtime_error(err.message);
}

// As fuzzylite's own quickest shapes. Its general one, Discrete, is slower.
fl::Term *term_of(const throng_fuzzy_set &set) {
    const double *n = set.numbers;
    if (n[1] == 1) return new fl::Ramp(set.name, n[4], n[2]);
    if (n[5] == 1) return new fl::Ramp(set.name, n[0], n[2]);
    return new fl::Triangle(set.name, n[0], n[2], n[4]);
}

std::string clause(const throng_fuzzy &system, uint32_t set) {
    return std::string(system.variables[system.sets[set].variable].name) + " is " +
           system.sets[set].name;
}

std::unique_ptr<fl::Engine> engine_of(const throng_fuzzy &system) {
    auto engine = std::make_unique<fl::Engine>();
    for (uint32_t v = 0; v < system.variable_count; v++) {
        const throng_fuzzy_variable &own = system.variables[v];
        if (own.is_output)
            engine->addOutputVariable(new fl::OutputVariable(own.name, own.low, own.high));
        else engine->addInputVariable(new fl::InputVariable(own.name, own.low, own.high));
    }
    for (uint32_t s = 0; s < system.set_count; s++)
        engine->variables()[system.sets[s].variable]->addTerm(term_of(system.sets[s]));
    engine->addRuleBlock(new fl::RuleBlock);
    for (uint32_t r = 0; r < system.rule_count; r++) {
        const throng_fuzzy_node &both = system.nodes[system.rules[r].condition];
        std::string text = "if " + clause(system, system.nodes[both.left].set) + " and " +
                           clause(system, system.nodes[both.right].set) + " then " +
                           clause(system, system.rules[r].conclusions->set);
        engine->getRuleBlock(0)->addRule(fl::Rule::parse(text, engine.get()));
    }
    // The centroid has its default of 100 samples.
    engine->configure("Minimum", "Maximum", "Minimum", "Maximum", "Centroid", "General");
    return engine;
}

float infer(fl::Engine &engine, const column *inputs, uint32_t person) {
    for (uint32_t v = 0; v < output; v++) engine.getInputVariable(v)->setValue(inputs[v][person]);
    engine.process();
    return static_cast<float>(engine.getOutputVariable(0)->getValue());
}

double seconds_since(std::clock_t start) {
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

// NaN if either is.
double widest(double so_far, double a, double b) {
    return std::isnan(a - b) ? NAN : std::max(so_far, std::fabs(a - b));
}

void compare(const throng_fuzzy &system, throng_minds *minds) {
    throng_error err;
    column inputs[output] = {column(people), column(people)}, ours(people), theirs(people);
    for (uint32_t v = 0; v < output; v++) {
        for (uint32_t i = 0; i < people; i++) inputs[v][i] = bench_rules_input(v, i);
        require(throng_minds_write(minds, v, 0, people, inputs[v].data(), &err), err);
    }
    std::unique_ptr<fl::Engine> engine = engine_of(system);
    // They take turns, so that a slow spell falls on both.
    double our_seconds = 0, their_seconds = 0;
    for (uint32_t round = 0; round < rounds; round++) {
        std::clock_t start = std::clock();
        for (uint32_t i = round; i < people; i += rounds) theirs[i] = infer(*engine, inputs, i);
        their_seconds += seconds_since(start);
        start = std::clock();
        for (uint32_t i = 0; i < repeats; i++)
            require(throng_minds_infer(minds, nullptr, 0, &err), err);
        our_seconds += seconds_since(start);
    }
    require(throng_minds_read(minds, output, 0, people, ours.data(), &err), err);
    double gap = 0, fine_gap = 0;
    for (uint32_t i = 0; i < people; i++) gap = widest(gap, ours[i], theirs[i]);
    engine->getOutputVariable(0)->setDefuzzifier(new fl::Centroid(20000));
    for (uint32_t i = 0; i < people; i += 256)
        fine_gap = widest(fine_gap, ours[i], infer(*engine, inputs, i));
    if (std::isnan(gap + fine_gap)) throw std::runtime_error("an engine gave NaN");
    std::printf(
        "{\"inferences_per_second\": %.0f, \"fuzzylite_per_second\": %.0f, \"difference\": %.3g, "
        "\"fine_difference\": %.3g}\n",
        1.0 * rounds * repeats * people / our_seconds, people / their_seconds, gap, fine_gap);
}

} // namespace

int main() {
    throng_fuzzy *system = nullptr;
    throng_minds *minds = nullptr;
    int status = 0;
    try {
        throng_error err;
        require(bench_rules_create(1, &system, &err), err);
        throng_minds_def def;
        throng_minds_def_init(&def);
        def.system = system;
        def.count = people;
        require(throng_minds_create(&def, &minds, &err), err);
        compare(*system, minds);
    } catch (const std::exception &error) {
        (void)std::fprintf(stderr, "fuzzylite: %s\n", error.what());
        status = 1;
    }
    throng_minds_destroy(minds);
    throng_fuzzy_destroy(system);
    return status;
}
