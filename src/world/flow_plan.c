// From a flow's settings, in metres and seconds, to a lattice that is stable.
#include "base/def.h"
#include "base/try.h"
#include "world/flow.h"

#define HURRY 1.3       // The top speed, over the usual one.
#define USUAL_MACH 0.15 // Cells a step at the top speed, if the steps are ours to choose.
#define MOST_SUBSTEPS 64
#define FINEST_CELL 0.1
#define COARSEST_CELL 4
// Square metres a second that a square metre of fluid loses for each unit of pressure, where it is
// empty; and that it gains, where it is twice as crowded as it should be.
#define VENTING 0.5
#define SWELLING 0.5

static const throng_flow_def defaults = {
    .speed = 1, .density = 5, .cell = 0.5, .relaxation_time = 0.6, .push = 0.5};

void throng_flow_def_init_sized(throng_flow_def *def, size_t size) {
    throng_def_init(def, size, &defaults, sizeof defaults);
}

static throng_status check_ranges(const throng_flow_def *def, double time_step,
                                  const char **setting, throng_error *err) {
    const throng_limit limits[] = {{"speed", def->speed, 0.1, 3},
                                   {"density", def->density, 1, 10},
                                   {"cell", def->cell, FINEST_CELL, COARSEST_CELL},
                                   {"relaxation_time", def->relaxation_time,
                                    THRONG_MIN_RELAXATION_TIME, THRONG_MAX_RELAXATION_TIME},
                                   {"push", def->push, 0, 1},
                                   {"substeps", def->substeps, 0, MOST_SUBSTEPS},
                                   {"centre", def->centre.x, -1e9, 1e9},
                                   {"centre", def->centre.y, -1e9, 1e9}};
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        *setting = limits[i].name;
        RETURN_IF_FAILED(throng_check_limits(&limits[i], 1, err));
    }
    *setting = "step";
    if (time_step <= THRONG_MAX_FLOW_STEP) return THRONG_OK;
    return throng_fail(err, THRONG_BAD_ARGUMENT,
                       "the step is %g s, in which a flow would carry people into each other; "
                       "expected 0.001 to %g",
                       time_step, THRONG_MAX_FLOW_STEP);
}

throng_status throng_plan_flow(const throng_flow_def *def, const throng_place *place,
                               double time_step, throng_flow_plan *out, const char **setting,
                               throng_error *err) {
    RETURN_IF_FAILED(check_ranges(def, time_step, setting, err));
    *setting = NULL;
    if (place->storey_count > 1 || place->link_count)
        return throng_fail(err, THRONG_UNSUPPORTED,
                           "a flow cannot carry people in a place with several storeys or with "
                           "links; expected one storey");
    *setting = "cell";
    RETURN_IF_FAILED(throng_raster_over(place, 0, def->cell, COARSEST_CELL, THRONG_MAX_FLOW_SIDE,
                                        &out->raster, err));
    // With whole blocks, the lattice's rows are the guide's. A sample takes two of them.
    out->raster.columns += -out->raster.columns & (THRONG_LATTICE_BLOCK - 1);
    out->raster.rows += out->raster.rows == 1;

    *setting = "substeps";
    double cells = HURRY * def->speed * time_step / def->cell;
    double least = ceil(cells / THRONG_MAX_LATTICE_SPEED - 1e-9);
    out->substeps = def->substeps ? def->substeps : (uint32_t)ceil(cells / USUAL_MACH);
    if (out->substeps >= least) return THRONG_OK;
    return throng_fail(err, THRONG_BAD_ARGUMENT,
                       "substeps is %u, so the flow could move %.2f cells in each, and over %g is "
                       "unstable; expected %g to %d at this speed, cell and step",
                       out->substeps, cells / out->substeps, THRONG_MAX_LATTICE_SPEED, least,
                       MOST_SUBSTEPS);
}

throng_status throng_check_flow(const throng_flow_def *def, const throng_place *place,
                                double time_step, const char **setting, throng_error *err) {
    throng_flow_plan plan;
    return throng_plan_flow(def, place, time_step, &plan, setting, err);
}

void throng_shape_flow(const throng_flow_def *def, throng_flow_plan plan, double time_step,
                       throng_lattice_shape *shape) {
    double cell = (double)plan.raster.cell / THRONG_METRE, step = time_step / plan.substeps;
    shape->speed = (float)(def->speed * step / cell);
    shape->top_speed = (float)(HURRY * def->speed * step / cell);
    shape->pull = (float)(step / THRONG_COURSE_SECONDS);
    shape->vent = (float)(VENTING * cell * cell / (3 * step));
    shape->swell = (float)(SWELLING * step);
    shape->head_weight = (float)(1 / (def->density * cell * cell));
    shape->speed_units = (float)(cell / step * THRONG_SPEED_UNITS);
}
