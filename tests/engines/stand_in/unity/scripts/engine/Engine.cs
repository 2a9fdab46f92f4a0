// Unity's frame, its time and its settings.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
    public static class Engine
    {
        internal const BindingFlags Declared = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        internal static readonly List<Object> Objects = new();
        internal static readonly Queue<Object> Doomed = new();

        /// <summary>Calls that hand Unity a value for a material or a renderer.</summary>
        public static int Writes;

        public static int Count<T>() where T : Object => Objects.OfType<T>().Count(it => it != null);

        /// <summary>As with domain reloading off: static fields keep their values.</summary>
        public static void EnterPlayMode()
        {
            (Time.timeAsDouble, Time.unscaledTimeAsDouble, Time.timeScale) = (0, 0, 1);
            Rendering.GraphicsSettings.currentRenderPipeline = null;
            (RenderSettings.skybox, RenderTexture.active) = (null, null);
            Debug.Log.Clear();
            IEnumerable<MethodInfo> methods = typeof(Engine).Assembly.GetTypes().SelectMany(it => it.GetMethods(BindingFlags.Static | BindingFlags.NonPublic));
            foreach (MethodInfo it in methods.Where(it => it.IsDefined(typeof(RuntimeInitializeOnLoadMethodAttribute)))) it.Invoke(null, null);
        }

        public static void LoadScene() => DestroyAll(it => !it.outlivesScene && !it.isAsset);

        /// <summary>As if what has been made so far came with an additive scene.</summary>
        public static void LoadMore() => SceneManagement.SceneManager.Announce();

        public static void LeavePlayMode() => DestroyAll(it => !it.isAsset);

        /// <summary><paramref name="update"/> is the game's own Update.</summary>
        public static void Frame(double seconds = 0, Action update = null)
        {
            (Time.unscaledDeltaTime, Time.deltaTime) = ((float)seconds, (float)seconds * Time.timeScale);
            Time.unscaledTimeAsDouble += seconds;
            Time.timeAsDouble += seconds * Time.timeScale;
            Time.frameCount++;
            update?.Invoke();
            int Order(MonoBehaviour it) => it.GetType().GetCustomAttribute<DefaultExecutionOrder>()?.Order ?? 0;
            foreach (string message in new[] { "Update", "LateUpdate" })
            {
                foreach (MonoBehaviour script in Objects.OfType<MonoBehaviour>().OrderBy(Order).ToList()) script.Run(message);
            }
            EndDoomed();
        }

        internal static IEnumerable<Type> Lineage(object it)
        {
            for (Type type = it.GetType(); type is not null; type = type.BaseType) yield return type;
        }

        static void DestroyAll(Func<GameObject, bool> goes)
        {
            foreach (GameObject it in Objects.OfType<GameObject>().Where(it => it.parent is null && goes(it)).ToList()) Object.Destroy(it);
            EndDoomed();
        }

        static void EndDoomed()
        {
            while (Doomed.TryDequeue(out Object it))
            {
                if (it != null) it.End();
            }
            Objects.RemoveAll(it => it == null);
        }
    }

    public static class Time
    {
        public static double timeAsDouble, unscaledTimeAsDouble;
        public static float timeScale, deltaTime, unscaledDeltaTime;
        public static bool inFixedTimeStep;
        public static int frameCount;

        public static float realtimeSinceStartup => (float)unscaledTimeAsDouble;
    }

    public static class Application
    {
        public static bool isPlaying => true;

        public static bool isEditor => true;

        public static bool IsPlaying(Object _) => true;
    }

    public static class QualitySettings
    {
        public static ColorSpace activeColorSpace => ColorSpace.Linear;
    }

    public static class Debug
    {
        public static readonly List<string> Log = new();

        public static void LogWarning(string message, Object _) => Log.Add(message);

        public static void LogException(Exception error, Object _) => Log.Add(error.ToString());
    }

    public enum ColorSpace { Gamma, Linear }

    public enum HideFlags { None, HideInHierarchy, DontSave }

    public enum RuntimeInitializeLoadType { BeforeSceneLoad, SubsystemRegistration }

    public class DefaultExecutionOrder(int order) : Attribute
    {
        public int Order => order;
    }

    public class RuntimeInitializeOnLoadMethodAttribute(RuntimeInitializeLoadType when = default) : Attribute;

    public class AddComponentMenu(string path) : Attribute;

    public class RequireComponent(Type type, Type other = null) : Attribute;

    public class TooltipAttribute(string text) : Attribute;

    public class SerializeField : Attribute;

    public class HideInInspector : Attribute;

    public class ExecuteAlways : Attribute;

    public class DisallowMultipleComponent : Attribute;

    namespace Scripting
    {
        public class PreserveAttribute : Attribute;
    }

    namespace Events
    {
        public class UnityEvent
        {
            Action listeners;

            public void AddListener(Action listener) => listeners += listener;

            public void Invoke() => listeners?.Invoke();
        }
    }

    namespace Rendering
    {
        public static class GraphicsSettings
        {
            public static object currentRenderPipeline;

            public static bool useScriptableRenderPipelineBatching => true;

            public static bool lightsUseLinearIntensity => true;

            public static bool lightsUseColorTemperature => false;
        }

        public enum ShaderPropertyType { Color, Vector, Float, Range, Texture }

        [Flags]
        public enum ShaderPropertyFlags { None = 0, HDR = 16, Gamma = 32 }

        public enum RenderQueue { GeometryLast = 2500 }

        public enum CullMode { Off, Front, Back }

        public enum VertexAttribute { Position }

        public enum IndexFormat { UInt16, UInt32 }

        public class SortingGroup : Component;
    }
}
