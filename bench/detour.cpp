// The plaza on DetourCrowd, as one polygon, with the quickest settings that still avoid people.
#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>

#include "peer.h"

namespace {

constexpr float QUERY_RANGE = 1.5F;
// Sizes its grid. At the true radius it is 15% slower; much above this it misses neighbours.
constexpr float GRID_RADIUS = 0.5F;
constexpr float HEIGHT = 1.8F;

void require(bool success, const char *what) {
    if (!success) throw std::runtime_error(what);
}

class detour_peer {
  public:
    // Its grid has four 16-bit entries for each person.
    static constexpr long most_people = 16000;

    explicit detour_peer(uint32_t people) {
        build_mesh(static_cast<unsigned short>(bench_plaza_side(people)));
        require(crowd_.init(static_cast<int>(people), GRID_RADIUS, &mesh_), "no crowd was made");
        // The "low" sampling of Recast's own demonstration.
        dtObstacleAvoidanceParams sampling = *crowd_.getObstacleAvoidanceParams(0);
        sampling.horizTime = BENCH_HORIZON;
        sampling.velBias = 0.5F;
        sampling.adaptiveDivs = 5;
        sampling.adaptiveRings = 2;
        sampling.adaptiveDepth = 1;
        crowd_.setObstacleAvoidanceParams(0, &sampling);
        for (uint32_t i = 0; i < people; i++)
            add_person(bench_plaza_start(people, i), bench_plaza_goal(people, i));
    }

    void prepare() {}

    void step() { crowd_.update(BENCH_TIME_STEP, nullptr); }

    throng_point position(uint32_t index) {
        const float *at = crowd_.getAgent(static_cast<int>(index))->npos;
        return {at[0], at[2]};
    }

  private:
    // Detour's y is up.
    void build_mesh(unsigned short side) {
        const unsigned short wall = 0x800f, walkable = 1;
        const unsigned short corners[] = {0, 0, 0, 0, 0, side, side, 0, side, side, 0, 0};
        const unsigned short polygon[] = {0, 1, 2, 3, wall, wall, wall, wall};
        const unsigned char area = 0;
        dtNavMeshCreateParams square = {};
        square.verts = corners;
        square.vertCount = square.nvp = 4;
        square.polys = polygon;
        square.polyFlags = &walkable;
        square.polyAreas = &area;
        square.polyCount = 1;
        square.bmax[0] = square.bmax[2] = side;
        square.bmax[1] = square.walkableHeight = HEIGHT;
        square.cs = square.ch = 1;
        unsigned char *data = nullptr;
        int size = 0;
        require(dtCreateNavMeshData(&square, &data, &size) &&
                    dtStatusSucceed(mesh_.init(data, size, DT_TILE_FREE_DATA)),
                "no navigation mesh was made");
    }

    void add_person(throng_point start, throng_point goal) {
        dtCrowdAgentParams person = {};
        person.radius = BENCH_RADIUS;
        person.height = HEIGHT;
        person.maxAcceleration = 8;
        person.maxSpeed = BENCH_SPEED; // It has no preferred speed apart from this.
        person.collisionQueryRange = QUERY_RANGE;
        person.updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE;
        const float from[] = {static_cast<float>(start.x), 0, static_cast<float>(start.y)};
        const float to[] = {static_cast<float>(goal.x), 0, static_cast<float>(goal.y)};
        int index = crowd_.addAgent(from, &person);
        require(index >= 0 && crowd_.getAgent(index)->state == DT_CROWDAGENT_STATE_WALKING &&
                    crowd_.requestMoveTarget(index, crowd_.getAgent(index)->corridor.getFirstPoly(),
                                             to),
                "a person could not be added");
    }

    dtNavMesh mesh_;
    dtCrowd crowd_;
};

} // namespace

int main(int argc, char **argv) { return peer_main<detour_peer>(argc, argv); }
