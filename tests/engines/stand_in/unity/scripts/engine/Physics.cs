// Colliders that are level planes, and rays that go straight down.

using System;
using System.Linq;

namespace UnityEngine
{
    public class Collider : Component;

    public record struct Ray(Vector3 origin, Vector3 direction);

    public record struct RaycastHit(Collider collider, Vector3 point);

    public record struct LayerMask(int value)
    {
        public static implicit operator int(LayerMask mask) => mask.value;
        public static implicit operator LayerMask(int value) => new(value);
    }

    public enum QueryTriggerInteraction { Ignore }

    public static class Physics
    {
        public const int DefaultRaycastLayers = ~4;

        /// <summary>As in Unity, the hits are not sorted by distance.</summary>
        public static int RaycastNonAlloc(Ray ray, RaycastHit[] hits, float reach, int layers, QueryTriggerInteraction triggers)
        {
            if (ray.direction != Vector3.down) throw new NotSupportedException();
            RaycastHit[] found = [.. Resources.FindObjectsOfTypeAll<Collider>()
                .Select(it => new RaycastHit(it, ray.origin with { y = it.transform.position.y }))
                .Where(it => it.point.y <= ray.origin.y && it.point.y >= ray.origin.y - reach)];
            found.CopyTo(hits, 0);
            return found.Length;
        }
    }
}
