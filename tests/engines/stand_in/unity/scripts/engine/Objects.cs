// Unity's objects: a destroyed one equals null, and a script is sent its messages by name.

using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
    public class Object
    {
        public string name = "";
        public HideFlags hideFlags;
        internal bool isDestroyed;

        public Object() => Engine.Objects.Add(this);

        public static void Destroy(Object it) => Engine.Doomed.Enqueue(it);

        public static void DestroyImmediate(Object it) => it.End();

        public static void DontDestroyOnLoad(Object it) => ((GameObject)it).outlivesScene = true;

        public static T[] FindObjectsOfType<T>() where T : Object => Resources.FindObjectsOfTypeAll<T>();

        public static bool operator ==(Object a, Object b) => ReferenceEquals(Living(a), Living(b));

        public static bool operator !=(Object a, Object b) => !(a == b);

        public override bool Equals(object other) => ReferenceEquals(this, other);

        public override int GetHashCode() => base.GetHashCode();

        static Object Living(Object it) => it is { isDestroyed: false } ? it : null;

        protected T Alive<T>(T value) => isDestroyed ? throw new InvalidOperationException($"a destroyed {GetType().Name} was used") : value;

        internal virtual void End() => isDestroyed = true;

        public static GameObject Instantiate(GameObject original) => Clone(original, null, default);

        public static T Instantiate<T>(T original, Transform parent, bool _) where T : Component
        {
            return Instantiate(original, parent?.position ?? default, default, parent);
        }

        public static T Instantiate<T>(T original, Vector3 position, Quaternion _, Transform parent) where T : Component
        {
            return Clone(original.gameObject, parent?.gameObject, position).GetComponents<T>()[0];
        }

        /// <summary>Copies what Unity serializes, with references into the original pointed at the clone.</summary>
        static GameObject Clone(GameObject original, GameObject under, Vector3 position)
        {
            var clones = new Dictionary<object, Component>();
            GameObject Build(GameObject from, GameObject parent)
            {
                var to = new GameObject(from.name, parent) { activeSelf = from != original };
                foreach (Component it in from.components.Skip(1)) clones[it] = to.AddComponent(it.GetType());
                foreach (GameObject child in from.children) Build(child, to);
                return to;
            }
            object Copy(object value)
            {
                if (value is Object) return clones.GetValueOrDefault(value) ?? value;
                if (value is Array array) return array.Clone();
                if (value is null or string || value.GetType().IsPrimitive) return value;
                object copy = Activator.CreateInstance(value.GetType());
                if (value is IList list) foreach (object item in list) ((IList)copy).Add(Copy(item));
                else CopyFields(value, copy);
                return copy;
            }
            void CopyFields(object from, object to)
            {
                foreach (FieldInfo field in Engine.Lineage(from).SelectMany(it => it.GetFields(Engine.Declared)))
                {
                    if (field.IsPublic || field.IsDefined(typeof(SerializeField))) field.SetValue(to, Copy(field.GetValue(from)));
                }
            }
            GameObject clone = Build(original, under);
            clone.transform.position = position;
            foreach ((object from, Component to) in clones.Where(it => it.Key is MonoBehaviour or Renderer)) CopyFields(from, to);
            clone.SetActive(true);
            return clone;
        }
    }

    public class GameObject : Object
    {
        internal readonly List<Component> components = new();
        internal readonly List<GameObject> children = new();
        internal readonly GameObject parent;
        internal bool outlivesScene, isAsset;
        public bool activeSelf = true;

        public GameObject(string name, GameObject parent = null)
        {
            (this.name, this.parent) = (name, parent);
            parent?.children.Add(this);
            AddComponent<Transform>();
        }

        public Transform transform => (Transform)Alive(components)[0];

        public bool activeInHierarchy => Alive(IsActive);

        public SceneManagement.Scene scene => new(!isAsset);

        internal bool IsActive => activeSelf && !isAsset && (parent?.IsActive ?? true);

        internal IEnumerable<Component> Below => Alive(components).Concat(children.SelectMany(it => it.Below));

        internal IEnumerable<Component> Above => Alive(components).Concat(parent?.Above ?? []);

        public void SetActive(bool isActive)
        {
            activeSelf = isActive;
            foreach (MonoBehaviour script in Below.OfType<MonoBehaviour>().ToList()) script.Settle();
        }

        public T AddComponent<T>() where T : Component => (T)AddComponent(typeof(T));

        internal Component AddComponent(Type type)
        {
            var component = (Component)Activator.CreateInstance(type, true);
            (component.owner, component.name) = (this, name);
            Alive(components).Add(component);
            (component as MonoBehaviour)?.Settle();
            return component;
        }

        public T[] GetComponents<T>() => Alive(components).OfType<T>().ToArray();

        public T[] GetComponentsInParent<T>(bool _) => Above.OfType<T>().ToArray();

        public T[] GetComponentsInChildren<T>(bool _) => Below.OfType<T>().ToArray();

        public bool TryGetComponent<T>(out T found) => (found = GetComponents<T>().FirstOrDefault()) is not null;

        internal override void End()
        {
            List<Component> all = Below.ToList();
            foreach (MonoBehaviour script in all.OfType<MonoBehaviour>()) script.SayFarewell();
            foreach (Component component in all) component.isDestroyed = component.owner.isDestroyed = true;
            parent?.children.Remove(this);
        }
    }

    public class Component : Object
    {
        internal GameObject owner;

        public GameObject gameObject => Alive(owner);

        public Transform transform => gameObject.transform;

        public T[] GetComponents<T>() => gameObject.GetComponents<T>();

        public T[] GetComponentsInParent<T>(bool _) => gameObject.GetComponentsInParent<T>(true);

        public T[] GetComponentsInChildren<T>(bool _) => gameObject.GetComponentsInChildren<T>(true);

        public bool TryGetComponent<T>(out T found) => gameObject.TryGetComponent(out found);

        internal override void End()
        {
            (this as MonoBehaviour)?.SayFarewell();
            owner.components.Remove(this);
            base.End();
        }
    }

    public class Transform : Component
    {
        public Vector3 position;
        public Quaternion rotation;

        public Transform parent => gameObject.parent?.transform;

        public Vector3 forward => new(0, 0, 1);

        public bool IsChildOf(Transform other) => gameObject.Above.Contains(other);

        public Matrix4x4 localToWorldMatrix => new(Alive(position));

        public Matrix4x4 worldToLocalMatrix => new(position * -1);

        public Vector3 TransformVector(float x, float y, float z) => new(x, y, z);
    }

    public class Behaviour : Component
    {
        public virtual bool isActiveAndEnabled => gameObject.activeInHierarchy;
    }

    public class MonoBehaviour : Behaviour
    {
        bool isEnabled = true, isAwake, isRunning, hasStarted;

        public bool enabled
        {
            get => Alive(isEnabled);
            set
            {
                isEnabled = value;
                Settle();
            }
        }

        public override bool isActiveAndEnabled => Alive(isRunning);

        internal void Settle()
        {
            if (owner.IsActive && !isAwake)
            {
                isAwake = true;
                Send("Awake");
            }
            if (isRunning != (isRunning = isEnabled && owner.IsActive)) Send(isRunning ? "OnEnable" : "OnDisable");
        }

        internal void Run(string message)
        {
            if (isDestroyed || !isRunning) return;
            if (!hasStarted) Send("Start");
            hasStarted = true;
            Send(message);
        }

        internal void SayFarewell()
        {
            enabled = false;
            if (isAwake) Send("OnDestroy");
        }

        public void Send(string message, params object[] arguments)
        {
            IEnumerable<MethodInfo> methods = Engine.Lineage(this).Select(it => it.GetMethod(message, Engine.Declared));
            methods.FirstOrDefault(it => it is not null)?.Invoke(this, arguments);
        }
    }
}
