// The only file that includes assimp.

#include "level/import/scene.hpp"

#include <surefoot/error.hpp>

#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/scene.h>

#include <algorithm>
#include <charconv>
#include <span>

namespace surefoot::detail {
namespace {

/// Gives assimp the checked parts, and no other file.
class CheckedParts final : public Assimp::IOSystem {
public:
    explicit CheckedParts(const CheckedFile& file) : parts_(file.parts) {}

    bool Exists(const char* name) const override { return parts_.contains(name); }
    [[nodiscard]] char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        const auto part = parts_.find(name);
        return part == parts_.end()
                   ? nullptr
                   : new Assimp::MemoryIOStream(
                         reinterpret_cast<const std::uint8_t*>(part->second.data()),
                         part->second.size());
    }
    void Close(Assimp::IOStream* stream) override { delete stream; }

private:
    const std::map<std::string, std::string>& parts_;
};

Vec3 vector_of(const aiVector3D& v) { return {v.x, v.y, v.z}; }

SceneMesh convert_mesh(const aiScene& scene, const aiMesh& mesh) {
    SceneMesh made{mesh.mName.C_Str(), scene.mMaterials[mesh.mMaterialIndex]->GetName().C_Str()};
    made.triangles.reserve(mesh.mNumFaces);
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        const auto corner = [&](unsigned i) { return vector_of(mesh.mVertices[face.mIndices[i]]); };
        if (face.mNumIndices == 3) {
            made.triangles.push_back({corner(0), corner(1), corner(2)});
        } else if (face.mNumIndices == 1) {
            made.points.push_back(corner(0));
        }
    }
    return made;
}

template <class Value> bool changes(const std::vector<TimedKey<Value>>& keys) {
    return std::any_of(keys.begin(), keys.end(),
                       [&](const auto& key) { return key.value != keys.front().value; });
}

template <class Value> void check_times(const std::vector<TimedKey<Value>>& keys) {
    float latest = 0;
    for (const auto& key : keys) {
        if (!std::isfinite(key.seconds) || key.seconds < latest) {
            throw BadInput("an animation's times are not finite, from 0 and in order");
        }
        latest = key.seconds;
    }
}

NodeMotion convert_motion(const aiAnimation& clip, const aiNodeAnim& channel) {
    const auto seconds = [&](double time) {
        return static_cast<float>(time / clip.mTicksPerSecond);
    };
    NodeMotion motion{seconds(clip.mDuration)};
    for (const aiVectorKey& key : std::span(channel.mPositionKeys, channel.mNumPositionKeys)) {
        motion.positions.push_back({seconds(key.mTime), vector_of(key.mValue)});
    }
    for (const aiQuatKey& key : std::span(channel.mRotationKeys, channel.mNumRotationKeys)) {
        const aiQuaternion& turn = key.mValue;
        motion.rotations.push_back({seconds(key.mTime), {turn.x, turn.y, turn.z, turn.w}});
    }
    if (motion.positions.empty() || motion.rotations.empty() || channel.mNumScalingKeys == 0) {
        throw BadInput("an animated node is placed by a matrix, which glTF forbids");
    }
    motion.scale = vector_of(channel.mScalingKeys[0].mValue);
    check_times(motion.positions);
    check_times(motion.rotations);
    return motion;
}

class SceneConverter {
public:
    SceneConverter(const aiScene& source, const CheckedFile& file) : file_(file) {
        for (const aiMesh* mesh : std::span(source.mMeshes, source.mNumMeshes)) {
            scene_.meshes.push_back(convert_mesh(source, *mesh));
        }
        for (const aiAnimation* clip : std::span(source.mAnimations, source.mNumAnimations)) {
            for (const aiNodeAnim* channel : std::span(clip->mChannels, clip->mNumChannels)) {
                NodeMotion motion = convert_motion(*clip, *channel);
                if (changes(motion.positions) || changes(motion.rotations)) {
                    motions_.emplace(channel->mNodeName.C_Str(), std::move(motion));
                }
            }
        }
        scene_.root = convert_node(*source.mRootNode);
        scene_.has_placements = !file.main_part.ends_with(".obj");
    }

    ImportedScene take() {
        // assimp drops such faces with no more than a warning.
        if (triangles_ != file_.triangles) {
            throw BadInput("a face has an index past the end of its vertices");
        }
        return std::move(scene_);
    }

private:
    SceneNode convert_node(const aiNode& node) {
        const std::string label = node.mName.C_Str();
        std::size_t index = file_.node_names.size();
        std::from_chars(label.data(), label.data() + label.size(), index);
        SceneNode made{index < file_.node_names.size() ? file_.node_names[index] : ""};
        for (unsigned row = 0; row < 3; ++row) {
            const aiMatrix4x4& m = node.mTransformation;
            made.placement.rows[row] = {m[row][0], m[row][1], m[row][2], m[row][3]};
        }
        if (const auto motion = motions_.find(label); motion != motions_.end()) {
            made.motion = std::move(motion->second);
        }
        for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
            made.meshes.push_back(mesh);
            triangles_ += scene_.meshes[mesh].triangles.size();
        }
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
            made.children.push_back(convert_node(*child));
        }
        return made;
    }

    const CheckedFile& file_;
    /// The first clip that moves each node.
    std::map<std::string, NodeMotion> motions_;
    std::size_t triangles_ = 0;
    ImportedScene scene_;
};

} // namespace

ImportedScene import_scene(const CheckedFile& file) {
    if (file.triangles == 0) {
        throw BadInput("the level has no triangles");
    }
    Assimp::Importer importer;
    importer.SetIOHandler(new CheckedParts(file)); // the importer deletes it
    const aiScene* scene = importer.ReadFile(file.main_part, 0);
    if (scene == nullptr) {
        throw BadInput(std::string("cannot import it: ") + importer.GetErrorString());
    }
    return SceneConverter(*scene, file).take();
}

} // namespace surefoot::detail
