// The formats of plans, and how a file is known to be in one.
#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/doors.h"
#include "formats/dxf.h"
#include "formats/grid_map.h"
#include "formats/plan.h"
#include "formats/wkt.h"

typedef throng_status shape_reader(const char *text, throng_origin origin, throng_shape *shape,
                                   throng_error *err);

// For formats that hold only ground, and do not say what their unit is.
static throng_status read_ground(shape_reader *read, const throng_plan_source *source,
                                 throng_floor_plan *plan, throng_error *err) {
    throng_plan_storey *storey;
    RETURN_IF_FAILED(throng_floor_plan_add_storey(plan, "ground", 0, &storey, err));
    RETURN_IF_FAILED(read(source->text, source->origin, &storey->ground, err));
    plan->unit = source->options.unit > 0 ? source->options.unit : 1;
    throng_shape_scale(&storey->ground, plan->unit);
    if (!storey->ground.ignored) return THRONG_OK;
    return throng_floor_plan_note(
        plan, (throng_note){.kind = THRONG_NOTE_WARNING, .line = source->origin.line}, err,
        "points and lines have no area, so are ignored (the WKT has %u); draw walls as polygons",
        storey->ground.ignored);
}

static throng_status read_wkt(const throng_plan_source *source, throng_floor_plan *plan,
                              throng_error *err) {
    return read_ground(throng_wkt_read, source, plan, err);
}

static throng_status read_grid_map(const throng_plan_source *source, throng_floor_plan *plan,
                                   throng_error *err) {
    return read_ground(throng_grid_map_read_shape, source, plan, err);
}

#define AS_DXF "the drawing saved as text (ASCII) DXF"

static const throng_plan_format formats[] = {
    {"WKT", {".wkt"}, throng_wkt_recognise, .read = read_wkt},
    {"Moving AI map", {".map"}, throng_grid_map_recognise, .read = read_grid_map},
    {"DXF", {".dxf"}, throng_dxf_recognise, .read = throng_dxf_read, .opens_file = true},
    {"DWG", {".dwg"}, .remedy = AS_DXF ", by SAVEAS in a CAD program or by LibreDWG's dwg2dxf"},
    {"IFC", {".ifc"}, .remedy = "a floor of the model exported as text DXF"},
    {"SVG", {".svg"}, .remedy = AS_DXF ", which Inkscape can do"},
    {"PDF", {".pdf"}, .remedy = AS_DXF ", which Inkscape can do"},
    {"Shapefile", {".shp"}, .remedy = "its polygons exported as WKT, which QGIS can do"},

    {"GeoJSON", {".geojson"}, throng_geojson_recognise, .read = throng_geojson_read_plan},
    {"OpenStreetMap XML", {".osm"}, throng_osm_recognise, .read = throng_osm_read_plan},
    {"OpenStreetMap PBF", {".pbf"}, .read = throng_osm_read_plan, .opens_file = true},
    {"Compressed OpenStreetMap", {".osm.bz2", ".osm.gz"}, .remedy = "the .osm file, unpacked"},
    {"Image",
     {".png", ".jpg", ".jpeg", ".webp"},
     .read = throng_image_read_plan,
     .opens_file = true},
    {"3-D level", {".gltf", ".glb", ".obj"}, .read = throng_level_read_plan, .opens_file = true},
};
enum { FORMAT_COUNT = sizeof formats / sizeof *formats };

const throng_plan_format *throng_plan_format_of(const char *path, const char *text) {
    for (const throng_plan_format *f = formats; path && f < formats + FORMAT_COUNT; f++)
        for (size_t i = 0; i < sizeof f->extensions / sizeof *f->extensions; i++)
            if (f->extensions[i] && throng_has_extension(path, f->extensions[i])) return f;
    for (const throng_plan_format *f = formats; text && f < formats + FORMAT_COUNT; f++)
        if (f->recognise && f->recognise(text)) return f;
    return NULL;
}

throng_status throng_floor_plan_read(const throng_plan_source *source, throng_floor_plan *plan,
                                     throng_error *err) {
    throng_plan_source whole = *source;
    const char *path = source->origin.file;
    const throng_plan_format *format = throng_plan_format_of(path, NULL);
    if (format && !format->read)
        return throng_fail_at(err, THRONG_BAD_INPUT, path, 0,
                              "%s files cannot be read; expected %s", format->name, format->remedy);
    plan->file = throng_arena_text(&plan->arena, path, strlen(path));
    if (!plan->file) return throng_fail_memory(err);
    char *text = NULL;
    if (!whole.text && !(format && format->opens_file)) {
        RETURN_IF_FAILED(throng_text_load(path, &text, err));
        whole.text = text;
    }
    if (!format) format = throng_plan_format_of(NULL, whole.text);
    if (!format) format = formats;
    plan->format = format->name;
    throng_status status = format->read(&whole, plan, err);
    throng_release(NULL, text);
    return status == THRONG_OK ? throng_warn_of_exits_before_doors(plan, err) : status;
}
