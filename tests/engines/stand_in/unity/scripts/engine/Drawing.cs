// Render textures that count the steps drawn into them, and the scene's contents.

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine.SceneManagement;

namespace UnityEngine
{
    public class RenderTexture(int width, int height, int depth, RenderTextureFormat format, RenderTextureReadWrite conversion) : Texture
    {
        public static RenderTexture active;

        bool isCreated;

        /// <summary>How many steps led to what it holds. It is null until something is drawn.</summary>
        public int? Steps;

        public (int, int, RenderTextureFormat) Form => (width, height, format);

        public bool IsCreated() => Alive(isCreated);

        public void Create() => isCreated = true;

        public void Release() => (isCreated, Steps) = (false, null);
    }

    public enum RenderTextureFormat { ARGBHalf, ARGBFloat }

    public enum RenderTextureReadWrite { Linear }

    public static class GL
    {
        public static void Clear(bool depth, bool color, Color value) => RenderTexture.active.Steps = color && value == default ? 0 : null;
    }

    public static class Graphics
    {
        public static Material Blitted;

        /// <summary>Each step's pass and time.</summary>
        public static readonly List<(int pass, float time)> Runs = new();

        public static void Blit(RenderTexture from, RenderTexture to, Material material = null, int pass = -1)
        {
            RenderTexture.active = to;
            if (material is null && from is not null && to is not null) to.Steps = from.Steps;
            else Blitted = material;
            if (material?.shader.name.StartsWith("Hidden/") != true) return;
            var read = (RenderTexture)material.GetTexture(to.name.Split(' ')[0]);
            to.Steps = read != to ? read.Steps + 1 : throw new InvalidOperationException("a pass reads its own target");
            Runs.Add((pass, material.GetFloat("_FxStepTime")));
        }
    }

    public class Skybox : Behaviour
    {
        public Material material;
    }

    public static class RenderSettings
    {
        public static Material skybox;
        public static Light sun;
        public static Rendering.SphericalHarmonicsL2 ambientProbe;
    }

    public static class Resources
    {
        public static T[] FindObjectsOfTypeAll<T>() where T : Object => [.. Engine.Objects.OfType<T>().Where(it => it != null)];
    }

    namespace SceneManagement
    {
        public record struct Scene(bool isLoaded)
        {
            public bool IsValid() => isLoaded;
        }

        public enum LoadSceneMode { Single }

        public static class SceneManager
        {
            public static event Action<Scene, LoadSceneMode> sceneLoaded;

            internal static void Announce() => sceneLoaded?.Invoke(new(true), LoadSceneMode.Single);
        }
    }
}
