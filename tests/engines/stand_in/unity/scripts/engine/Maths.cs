// The parts of Unity's maths that the exported scripts use.

using System;

namespace UnityEngine
{
    public record struct Vector2(float x, float y)
    {
        public float this[int axis] => axis == 0 ? x : y;
        public static Vector2 operator -(Vector2 a, Vector2 b) => new(a.x - b.x, a.y - b.y);
        public static Vector2 operator /(Vector2 a, Vector2 b) => new(a.x / b.x, a.y / b.y);
    }

    public record struct Vector3(float x, float y, float z)
    {
        public static Vector3 zero => default;
        public static Vector3 up => new(0, 1, 0);
        public static Vector3 down => new(0, -1, 0);
        public static Vector3 operator -(Vector3 a) => a * -1;
        public static Vector3 operator +(Vector3 a, Vector3 b) => new(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => a + b * -1;
        public static Vector3 operator *(Vector3 a, float by) => new(a.x * by, a.y * by, a.z * by);
        public static Vector3 operator /(Vector3 a, float by) => a * (1 / by);
        public static implicit operator Vector2(Vector3 a) => new(a.x, a.y);
    }

    public record struct Vector4(float x, float y, float z, float w)
    {
        public static Vector4 zero => default;
        public static Vector4 operator +(Vector4 a, Vector4 b) => new(a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w);
        public static Vector4 operator -(Vector4 a, Vector4 b) => a + b * -1;
        public static Vector4 operator *(Vector4 a, float by) => new(a.x * by, a.y * by, a.z * by, a.w * by);
        public static Vector4 operator /(Vector4 a, float by) => a * (1 / by);
        public static implicit operator Vector4(Vector3 a) => new(a.x, a.y, a.z, 0);
    }

    public record struct Color(float r, float g, float b, float a)
    {
        public static Color white => new(1, 1, 1, 1);
        public static Color clear => default;
        public static Color black => new(0, 0, 0, 1);
        public static Color operator *(Color a, Color b) => new(a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a);
        public static Color operator *(Color a, float by) => (Vector4)a * by;
        public static implicit operator Vector4(Color it) => new(it.r, it.g, it.b, it.a);
        public static implicit operator Color(Vector4 it) => new(it.x, it.y, it.z, it.w);
    }

    public static class ColorSpaces
    {
        extension(Color it)
        {
            public Color linear => new(Mathf.GammaToLinearSpace(it.r), Mathf.GammaToLinearSpace(it.g), Mathf.GammaToLinearSpace(it.b), it.a);

            public Color gamma => throw new NotSupportedException();
        }
    }

    /// <summary>Only ever a translation.</summary>
    public record struct Matrix4x4(Vector3 shift)
    {
        public Vector4 GetRow(int row) => new Vector4[] { new(1, 0, 0, shift.x), new(0, 1, 0, shift.y), new(0, 0, 1, shift.z) }[row];

        public Vector4 GetColumn(int column)
        {
            return new Vector4[] { new(1, 0, 0, 0), new(0, 1, 0, 0), new(0, 0, 1, 0), new(shift.x, shift.y, shift.z, 1) }[column];
        }
    }

    public record struct Rect(Vector2 min, Vector2 size);

    public record struct Bounds(Vector3 center, Vector3 size)
    {
        public Vector3 min => center - size / 2;

        public Vector3 max => center + size / 2;

        public void Expand(float amount) => Expand(new Vector3(amount, amount, amount));

        public void Expand(Vector3 amount) => size += amount;

        public void Encapsulate(Vector3 point)
        {
            Vector3 Pick(Func<float, float, float> pick, Vector3 a) => new(pick(a.x, point.x), pick(a.y, point.y), pick(a.z, point.z));
            Vector3 low = Pick(Math.Min, min), high = Pick(Math.Max, max);
            (center, size) = ((low + high) / 2, high - low);
        }
    }

    public record struct Quaternion(float x, float y, float z, float w);

    public static class Mathf
    {
        public static float Abs(float value) => Math.Abs(value);

        public static Color CorrelatedColorTemperatureToRGB(float kelvin) => throw new NotSupportedException();

        public static float Clamp(float value, float low, float high) => Math.Clamp(value, low, high);

        public static float GammaToLinearSpace(float it) => it <= 0.04045f ? it / 12.92f : MathF.Pow((it + 0.055f) / 1.055f, 2.4f);
    }

    public class Gradient(Color from, Color to)
    {
        public Color Evaluate(float at) => (Vector4)from * (1 - at) + (Vector4)to * at;
    }

    public class AnimationCurve(Func<float, float> height)
    {
        public float Evaluate(float at) => height(at);
    }
}
