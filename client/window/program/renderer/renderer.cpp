#include "renderer/renderer.hpp"

#include "renderer/shaders.hpp"
#include "renderer/solid_model.hpp"
#include "renderer/sun_shadows.hpp"

#include <algorithm>

namespace surefoot::window {
namespace {

/// The shaders' animations repeat within this, so their clock stays exact in a float.
constexpr double clock_period = 600;

struct SpriteVertex {
    /// From the eye.
    Vec3 position;
    /// The corner's x and y, from -1 to 1, and the shape.
    Vec3 corner_and_shape;
    Colour colour;
};

} // namespace

class Renderer::Passes {
public:
    Passes() { screen_.fill(std::vector<Corner>{{-1, -1}, {3, -1}, {-1, 3}}, GL_STATIC_DRAW); }

    void draw(const DrawList& list, Extent size) {
        view_ = list.view;
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_LEQUAL);
        glDisable(GL_BLEND);
        if (list.world == nullptr) {
            clear(size);
            draw_sky();
            return;
        }
        seconds_ =
            static_cast<float>(std::fmod(list.time.ticks / list.world->tick_rate(), clock_period));
        const LevelModel& level = model_of(list.world->level());
        shadows_.cover(list.world->level(), level, view_.eye);
        clear(size);
        draw_level(list, level);
        draw_sky();
        glEnable(GL_BLEND);
        glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
        draw_solids(list.solids);
        draw_sprites(list.sprites);
        glDepthMask(GL_TRUE);
    }

private:
    static void clear(Extent size) {
        glViewport(0, 0, size.width, size.height);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    }

    const LevelModel& model_of(const Level& level) {
        if (!level_ || level_->hash() != level.hash()) {
            level_ = std::make_unique<LevelModel>(level);
        }
        return *level_;
    }

    void begin(const Shader& shader) const {
        shader.use();
        shader.set("view_right", view_.right);
        shader.set("view_up", view_.up);
        shader.set("view_forward", view_.forward);
        shader.set("spread_x", view_.spread * view_.aspect);
        shader.set("spread_y", view_.spread);
        shader.set("seconds", seconds_);
        shadows_.apply(shader, view_.eye);
    }

    void draw_sky() const {
        begin(sky_shader_);
        screen_.draw();
    }

    void draw_level(const DrawList& list, const LevelModel& level) const {
        const Cutaway cut = list.cutaway.value_or(Cutaway{view_.eye + view_.forward});
        begin(level_shader_);
        level_shader_.set("floor_cosine", sin_cos(list.max_slope).cos - 1e-4F);
        level_shader_.set("cut_centre", cut.centre - view_.eye);
        level_shader_.set("cut_radius", cut.radius);
        level.draw(level_shader_, list);
    }

    /// The opaque ones first, and then the others from far to near.
    void draw_solids(std::vector<Solid> solids) const {
        const auto order = [this](const Solid& solid) {
            const float distance = length(solid.centre - view_.eye);
            return solid.colour.alpha < 1 && std::isfinite(distance) ? distance : INFINITY;
        };
        std::stable_sort(solids.begin(), solids.end(),
                         [&](const Solid& a, const Solid& b) { return order(a) > order(b); });
        begin(solid_shader_);
        for (const Solid& solid : solids) {
            glDepthMask(solid.colour.alpha < 1 ? GL_FALSE : GL_TRUE);
            // A volume is seen from inside too.
            (solid.finish == Finish::volume ? glDisable : glEnable)(GL_CULL_FACE);
            solids_.draw(solid_shader_, solid, view_.eye);
        }
        glDisable(GL_CULL_FACE);
    }

    void draw_sprites(const std::vector<Sprite>& sprites) {
        std::vector<SpriteVertex> vertices;
        for (const Sprite& sprite : sprites) {
            for (const auto& [x, y] : quad_corners) {
                vertices.push_back(
                    {sprite.centre - view_.eye + sprite.across * x + sprite.along * y,
                     {x, y, static_cast<float>(sprite.shape)},
                     sprite.colour});
            }
        }
        begin(sprite_shader_);
        sprites_.fill(vertices, GL_STREAM_DRAW);
        glDepthMask(GL_FALSE);
        sprites_.draw();
    }

    Shader sky_shader_{shaders::sky_vertex, shaders::sky_fragment};
    Shader level_shader_{shaders::level_vertex, shaders::level_fragment};
    Shader solid_shader_{shaders::solid_vertex, shaders::solid_fragment};
    Shader sprite_shader_{shaders::sprite_vertex, shaders::sprite_fragment};
    Mesh screen_{2};
    Mesh sprites_{3, 3, 4};
    SolidModel solids_;
    SunShadows shadows_;
    std::unique_ptr<LevelModel> level_;
    Viewpoint view_;
    float seconds_ = 0;
};

Renderer::Renderer() : passes_(std::make_unique<Passes>()) {}

Renderer::~Renderer() = default;

void Renderer::draw(const DrawList& list, Extent size) { passes_->draw(list, size); }

} // namespace surefoot::window
