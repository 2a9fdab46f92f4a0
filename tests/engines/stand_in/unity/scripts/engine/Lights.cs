// Lights, and the ambient probe.

using System;

namespace UnityEngine
{
    public class Light : Behaviour
    {
        public LightType type = LightType.Directional;
        public Color color = Color.white;
        public float intensity, colorTemperature;
        public bool useColorTemperature;
    }

    public enum LightType { Directional, Point }

    namespace Rendering
    {
        public struct SphericalHarmonicsL2
        {
            public float this[int channel, int coefficient] => 0;
        }

        public struct ScriptableRenderContext;

        public static class RenderPipelineManager
        {
            public static Action<ScriptableRenderContext, Camera> beginCameraRendering;
        }
    }
}
