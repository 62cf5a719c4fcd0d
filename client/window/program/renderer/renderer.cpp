#include "renderer/renderer.hpp"

#include "renderer/figure_model.hpp"
#include "renderer/shaders.hpp"
#include "renderer/sprites.hpp"
#include "renderer/sun_shadows.hpp"

namespace surefoot::window {

class Renderer::Passes {
public:
    Passes() {
        screen_.fill(std::vector<PicturePoint>{{-1, -1}, {3, -1}, {-1, 3}}, GL_STATIC_DRAW);
    }

    void draw(const Scene& scene, const Effects& effects, const Viewpoint& view, Extent size) {
        view_ = view;
        aspect_ = size.aspect();
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_LEQUAL);
        glDisable(GL_BLEND);
        if (scene.world == nullptr) {
            clear(size);
            draw_sky();
            return;
        }
        const LevelModel& level = model_of(scene.world->level());
        shadows_.cover(scene.world->level(), level, view.eye);
        clear(size);
        draw_level(scene, level);
        draw_sky();
        glEnable(GL_BLEND);
        glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
        draw_figures(scene);
        draw_sprites(sprites_of(scene, effects, view));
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

    void begin(const Program& program) const {
        program.use();
        program.set("view_right", view_.right);
        program.set("view_up", view_.up);
        program.set("view_forward", view_.forward);
        program.set("spread_x", view_.spread * aspect_);
        program.set("spread_y", view_.spread);
        shadows_.apply(program, view_.eye);
    }

    void draw_sky() const {
        begin(sky_program_);
        screen_.draw();
    }

    void draw_level(const Scene& scene, const LevelModel& level) const {
        begin(level_program_);
        level_program_.set("floor_cosine", sin_cos(scene.profile.body.max_slope).cos - 1e-4F);
        level_program_.set("cut_radius", 0);
        level_program_.set("cut_centre", view_.forward);
        if (view_.mode == CameraMode::top_down && scene.own) {
            open_up_to(scene, *scene.own);
        }
        level.draw(level_program_, scene, view_.eye);
    }

    /// Cuts a hole in whatever hides the player from above.
    void open_up_to(const Scene& scene, const Figure& own) const {
        const Position waist = own.state.position + Vec3{0, own.shape.height / 2, 0};
        const Vec3 sight = view_.eye - waist;
        if (scene.world->raycast({waist, normalized(sight), length(sight)}, scene.time)) {
            level_program_.set("cut_centre", -sight);
            level_program_.set("cut_radius", scene.profile.body.height * 2);
        }
    }

    void draw_figures(const Scene& scene) const {
        begin(figure_program_);
        glEnable(GL_CULL_FACE);
        figure_program_.set("is_ghost", 0);
        for (const Figure& other : scene.others) {
            figure_.draw(figure_program_, other, colour_of(other.id), view_.eye);
        }
        if (scene.own && view_.mode != CameraMode::first_person) {
            figure_.draw(figure_program_, *scene.own, colour_of(scene.own->id), view_.eye);
        }
        if (scene.ghost) {
            Figure shell = *scene.ghost;
            // A little larger, so that it does not flicker through a body at the same place.
            shell.shape = {shell.shape.radius * 1.05F, shell.shape.height * 1.02F};
            figure_program_.set("is_ghost", 1);
            figure_.draw(figure_program_, shell, palette::cyan, view_.eye);
        }
        glDisable(GL_CULL_FACE);
    }

    void draw_sprites(const std::vector<SpriteVertex>& vertices) {
        begin(sprite_program_);
        sprites_.fill(vertices, GL_STREAM_DRAW);
        glDepthMask(GL_FALSE);
        sprites_.draw();
        glDepthMask(GL_TRUE);
    }

    Program sky_program_{shaders::sky_vertex, shaders::sky_fragment};
    Program level_program_{shaders::level_vertex, shaders::level_fragment};
    Program figure_program_{shaders::figure_vertex, shaders::figure_fragment};
    Program sprite_program_{shaders::sprite_vertex, shaders::sprite_fragment};
    Mesh screen_{2};
    Mesh sprites_{3, 3, 4};
    FigureModel figure_;
    SunShadows shadows_;
    std::unique_ptr<LevelModel> level_;
    Viewpoint view_;
    float aspect_ = 1;
};

Renderer::Renderer() : passes_(std::make_unique<Passes>()) {}

Renderer::~Renderer() = default;

void Renderer::draw(const Scene& scene, const Effects& effects, const Viewpoint& view,
                    Extent size) {
    passes_->draw(scene, effects, view, size);
}

} // namespace surefoot::window
