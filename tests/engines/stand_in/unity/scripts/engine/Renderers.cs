// What draws: renderers, the UI's graphics and cameras.

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine.Rendering;

namespace UnityEngine
{
    public class Renderer : Component
    {
        [SerializeField]
        Material[] materials = [null];

        Bounds? givenBounds;

        public Dictionary<int, object> Block { get; private set; } = new();

        public bool enabled { get; set; } = true;

        public Bounds localBounds { get; set; }

        /// <summary>Those of a unit cube, unless others were set.</summary>
        public Bounds bounds
        {
            get => givenBounds ?? new Bounds(transform.position, new Vector3(1, 1, 1));
            set => givenBounds = value;
        }

        public Material sharedMaterial => Alive(materials)[0];

        public Material[] sharedMaterials
        {
            get => Alive(materials).ToArray();
            set => materials = Alive(value).ToArray();
        }

        public void GetSharedMaterials(List<Material> list) => list.AddRange(Alive(materials));

        public void GetPropertyBlock(MaterialPropertyBlock block) => block.Values = new(Alive(Block));

        public void SetPropertyBlock(MaterialPropertyBlock block)
        {
            Engine.Writes++;
            Block = new(Alive(block)?.Values ?? []);
        }

        public void ResetBounds() => givenBounds = null;

        public void ResetLocalBounds() => localBounds = new Bounds(default, new Vector3(1, 1, 0));
    }

    public class MeshRenderer : Renderer;

    public class ParticleSystemRenderer : Renderer;

    public class SkinnedMeshRenderer : Renderer
    {
        public Mesh sharedMesh;
    }

    public class SpriteRenderer : Renderer
    {
        public Sprite sprite = new();
        public bool flipX, flipY;
        public SpriteDrawMode drawMode;
        public Vector2 size;
    }

    public class Sprite : Object
    {
        public Bounds bounds = new(default, new Vector3(2, 1, 0));
        public Vector2[] vertices = new Vector2[4];
        public Vector2 pivot;
        public Rect rect;
        public bool packed;
        public SpritePackingMode packingMode;
        public SpritePackingRotation packingRotation;
    }

    public enum SpriteDrawMode { Simple }

    public enum SpritePackingMode { Rectangle }

    public enum SpritePackingRotation { None }

    public class Camera : Component
    {
        public delegate void CameraCallback(Camera camera);

        public static CameraCallback onPreCull;

        public DepthTextureMode depthTextureMode;
    }

    [Flags]
    public enum DepthTextureMode { Depth = 1, MotionVectors = 4 }

    public class Canvas
    {
        public AdditionalCanvasShaderChannels additionalShaderChannels;
    }

    [Flags]
    public enum AdditionalCanvasShaderChannels { TexCoord1 = 1, TexCoord2 = 2, TexCoord3 = 4 }

    public struct UIVertex
    {
        public Vector3 position;
        public Vector4 uv0, uv1, uv2, uv3;
    }

    namespace Sprites
    {
        public static class DataUtility
        {
            public static Vector4 GetOuterUV(Sprite _) => new(0.25f, 0.5f, 0.75f, 1);

            public static Vector4 GetPadding(Sprite _) => default;
        }
    }

    namespace UI
    {
        public interface IMeshModifier
        {
            void ModifyMesh(VertexHelper mesh);
        }

        public class Graphic : MonoBehaviour
        {
            static readonly Material plain = new(new Shader(""));

            [SerializeField]
            Material assigned;
            UIVertex[] built;

            public Material defaultMaterial => plain;

            public Canvas canvas { get; } = new();

            public Material material
            {
                get => Alive(assigned) != null ? assigned : plain;
                set => assigned = Alive(value);
            }

            public Material materialForRendering => material;

            /// <summary>Of a unit square, and built again only when it has been marked dirty.</summary>
            public UIVertex Corner
            {
                get
                {
                    if (built is not null) return built[1];
                    var mesh = new VertexHelper(null) { Vertices = [default, new() { position = new(1, 1, 0) }] };
                    foreach (IMeshModifier modifier in GetComponents<IMeshModifier>()) modifier.ModifyMesh(mesh);
                    return (built = mesh.Vertices)[1];
                }
            }

            public void SetVerticesDirty() => built = null;

            public Rect GetPixelAdjustedRect() => new(default, new Vector2(1, 1));
        }

        public class RawImage : Graphic;

        public class Text : Graphic;

        public class Image : Graphic
        {
            public enum Type { Simple, Sliced, Tiled }

            public Type type { get; set; }

            public Sprite overrideSprite { get; } = new();
        }

        public sealed class VertexHelper(Mesh mesh) : IDisposable
        {
            public UIVertex[] Vertices;

            public int currentVertCount => Vertices.Length;

            public void PopulateUIVertex(ref UIVertex vertex, int index) => vertex = Vertices[index];

            public void SetUIVertex(UIVertex vertex, int index) => Vertices[index] = vertex;

            public void FillMesh(Mesh _) => throw new NotSupportedException();

            public void Dispose() => Vertices = null;
        }
    }
}
