// Shaders and materials, read from an export's files.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using UnityEngine.Rendering;

namespace UnityEngine
{
    public class Shader : Object
    {
        static readonly List<string> names = new();
        public static readonly Dictionary<int, Vector4> Globals = new();

        internal readonly List<(string name, ShaderPropertyType type, ShaderPropertyFlags flags, Vector4 value)> properties = new();
        internal readonly string text;

        /// <summary>The properties that its code reads from an instancing buffer.</summary>
        public readonly HashSet<int> Instanced;

        public Shader(string text, string code = "")
        {
            this.text = text;
            name = Regex.Match(text, "Shader \"(.*)\"").Groups[1].Value;
            foreach (Match line in Regex.Matches(text, @"(\[HDR\] )?(\w+) \(""[^""]*"", (\w+).*\) = (.*)"))
            {
                var type = Enum.Parse<ShaderPropertyType>(line.Groups[3].Value.Replace("2D", "Texture"));
                var flags = line.Groups[1].Success ? ShaderPropertyFlags.HDR : ShaderPropertyFlags.None;
                properties.Add((line.Groups[2].Value, type, flags, Numbers(line.Groups[4].Value)));
            }
            Instanced = Regex.Matches(code, @"UNITY_DEFINE_INSTANCED_PROP\(\w+, (\w+)\)").Select(it => PropertyToID(it.Groups[1].Value)).ToHashSet();
        }

        internal static Shader Load(string path)
        {
            string text = File.ReadAllText(path), code = Regex.Match(text, "#include \"(.*hlsl)\"\n *ENDHLSL").Groups[1].Value;
            return Engine.Objects.OfType<Shader>().FirstOrDefault(it => it.text == text)
                ?? new Shader(text, File.ReadAllText(Path.Combine(Path.GetDirectoryName(path), code)));
        }

        /// <summary>As in a build, which has only those that something refers to or that lie in a Resources folder.</summary>
        public static Shader Find(string name)
        {
            IEnumerable<string> all = Directory.EnumerateFiles("Assets", "*.shader", SearchOption.AllDirectories);
            return all.Where(it => it.Contains("/Resources/")).Select(Load).FirstOrDefault(it => it.name == name);
        }

        internal static Vector4 Numbers(string text)
        {
            float[] found = [.. Regex.Matches(text, @"-?[\d.]+").Select(it => float.Parse(it.Value, CultureInfo.InvariantCulture)), 0, 0, 0, 0];
            return new Vector4(found[0], found[1], found[2], found[3]);
        }

        public static int PropertyToID(string name)
        {
            if (!names.Contains(name)) names.Add(name);
            return names.IndexOf(name);
        }

        public static void SetGlobalVector(int id, Vector4 value) => Globals[id] = value;

        public static void SetGlobalVector(string name, Vector4 value) => SetGlobalVector(PropertyToID(name), value);

        public int FindPropertyIndex(string name) => properties.FindIndex(it => it.name == name);

        public int GetPropertyCount() => properties.Count;

        public string GetPropertyName(int index) => properties[index].name;

        public ShaderPropertyType GetPropertyType(int index) => properties[index].type;

        public ShaderPropertyFlags GetPropertyFlags(int index) => properties[index].flags;
    }

    public class Material : Object
    {
        Dictionary<int, object> values = new();
        Dictionary<string, string> tags = new();
        readonly Shader own;
        public bool enableInstancing;

        public Material(Shader shader)
        {
            own = shader;
            foreach (var it in shader.properties) values[Id(it.name)] = it.type == ShaderPropertyType.Texture ? null : it.value;
        }

        public Material(Material other) : this(other.shader)
        {
            name = other.name;
            CopyPropertiesFromMaterial(other);
        }

        /// <summary>An exported material, such as A/hit.ice, and its shader.</summary>
        public static Material Load(string path)
        {
            string text = File.ReadAllText($"Assets/{path}.mat");
            Shader shader = Shader.Load(Assets.PathOf(text));
            var material = new Material(shader) { name = path, enableInstancing = text.Contains("m_EnableInstancingVariants: 1") };
            foreach (Match it in Regex.Matches(text, @"- (\w+): (.+)")) material.SetVector(it.Groups[1].Value, Shader.Numbers(it.Groups[2].Value));
            return material;
        }

        public Shader shader => Alive(own);

        public int renderQueue => 2000;

        static int Id(string name) => Shader.PropertyToID(name);

        void Set(int id, object value)
        {
            Engine.Writes++;
            Alive(values)[id] = value;
        }

        public void CopyPropertiesFromMaterial(Material other) => (values, tags, enableInstancing) = (new(other.Alive(other.values)), new(other.tags), other.enableInstancing);

        public void SetOverrideTag(string tag, string value) => tags[tag] = value;

        public int ComputeCRC() => Alive(values).Aggregate(0, (sum, it) => HashCode.Combine(sum, it.Key, it.Value));

        public string GetTag(string tag, bool _, string otherwise = "")
        {
            Match found = Regex.Match(shader.text, $"\"{tag}\" = \"(.*)\"");
            return found.Success ? found.Groups[1].Value : tags.GetValueOrDefault(tag, otherwise);
        }

        public bool IsKeywordEnabled(string _) => false;
        public bool HasProperty(int id) => shader.properties.Any(it => Id(it.name) == id);
        public bool HasProperty(string name) => HasProperty(Id(name));
        public bool HasTexture(string name) => shader.properties.Any(it => it.name == name && it.type == ShaderPropertyType.Texture);

        public void SetFloat(int id, float value) => Set(id, new Vector4(value, 0, 0, 0));
        public void SetFloat(string name, float value) => SetFloat(Id(name), value);
        public void SetVector(int id, Vector4 value) => Set(id, value);
        public void SetVector(string name, Vector4 value) => Set(Id(name), value);
        public void SetTexture(int id, Texture value) => Set(id, value);
        public void SetTexture(string name, Texture value) => Set(Id(name), value);

        public Vector4 GetVector(int id) => (Vector4)Alive(values).GetValueOrDefault(id, Vector4.zero);
        public Vector4 GetVector(string name) => GetVector(Id(name));
        public float GetFloat(int id) => GetVector(id).x;
        public float GetFloat(string name) => GetVector(name).x;
        public Color GetColor(string name) => GetVector(name);
        public Texture GetTexture(int id) => (Texture)Alive(values)[id];
        public Texture GetTexture(string name) => GetTexture(Id(name));
        public Vector2 GetTextureScale(string _) => new(1, 1);
        public Vector2 GetTextureOffset(string _) => default;
    }

    public class MaterialPropertyBlock
    {
        public Dictionary<int, object> Values = new();

        public bool isEmpty => Values.Count == 0;

        public void Clear() => Values.Clear();
        public void SetFloat(int id, float value) => Values[id] = value;
        public void SetFloat(string name, float value) => SetFloat(Shader.PropertyToID(name), value);
        public void SetVector(int id, Vector4 value) => Values[id] = value;
        public void SetColor(int id, Color value) => SetVector(id, value.linear);
        public void SetTexture(int id, Texture value) => Values[id] = value ?? throw new ArgumentNullException();
        public bool HasFloat(int id) => Values.GetValueOrDefault(id) is float;
        public bool HasVector(int id) => Values.GetValueOrDefault(id) is Vector4;
        public bool HasTexture(int id) => Values.GetValueOrDefault(id) is Texture;
        public float GetFloat(int id) => (float)Values.GetValueOrDefault(id, 0f);
        public Vector4 GetVector(int id) => (Vector4)Values.GetValueOrDefault(id, Vector4.zero);
        public Texture GetTexture(int id) => (Texture)Values[id];
    }

    public class Texture : Object
    {
        public FilterMode filterMode;
        public TextureWrapMode wrapMode;
    }

    public class Texture2D(int width, int height, TextureFormat format, bool hasMipmaps, bool isLinear) : Texture
    {
        Vector4[] pending;

        public Vector4[] Texels { get; private set; }

        public void SetPixels(Color[] texels) => SetPixelData(Array.ConvertAll(texels, it => (Vector4)it), 0);

        public void SetPixelData(Vector4[] texels, int _) => pending = texels.Length == width * height ? texels : throw new ArgumentException();

        public void Apply(bool updatesMipmaps = true, bool freesMemory = false) => Texels = Alive(pending);
    }

    public enum TextureFormat { RGBAHalf, RGBAFloat }

    public enum FilterMode { Point, Bilinear }

    public enum TextureWrapMode { Repeat, Clamp }
}
