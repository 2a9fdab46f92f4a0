// A/blast is layered.ron, which lasts 1.5 s. A/swarm is its sparks, 100,000 times. B/burst is A/blast again.

static class LayerGames
{
    static BlastLayers Blast => Assets.Prefab<BlastLayers>("A/blast");

    static MeshRenderer[] Layers(Component effect) => effect.GetComponentsInChildren<MeshRenderer>(true);

    static Mesh MeshOf(Renderer layer) => layer.GetComponents<MeshFilter>().Single().sharedMesh;

    public static void ASpawnPlaysEveryLayerAndLeavesNothing()
    {
        BlastLayers blast = Blast;
        var (objects, materials) = (Count<GameObject>(), Count<Material>());
        FxloomLayeredPlayer spawned = blast.SpawnAt(new Vector3(1, 2, 3));
        Func<int> finishes = Finishes(spawned);
        Frame(0.5);
        Check(spawned.transform.position == new Vector3(1, 2, 3) && Layers(spawned).Length == 6);
        Near(Shown(Layers(spawned)[0]), 0.5);
        spawned.Pause();
        Frame(5);
        Near(Shown(Layers(spawned)[5]), 0.5);
        spawned.Resume();
        Frame(0.9);
        Check(finishes() == 0 && spawned.IsPlaying && Count<Material>() == materials);
        Frame(0.2);
        Check(finishes() == 1 && spawned == null && Count<GameObject>() == objects);
    }

    public static void SpawnsShareTheirMeshesWhichHaveEveryParticle()
    {
        SwarmLayers swarm = Assets.Prefab<SwarmLayers>("A/swarm");
        MeshRenderer first = Layers(swarm.SpawnAt(default)).Single(), second = Layers(swarm.SpawnAt(default)).Single();
        Mesh mesh = MeshOf(first);
        Check(mesh == MeshOf(second) && mesh.vertexCount == 400_000 && mesh.triangles.Length == 600_000);
        Check(mesh.triangles[^6..].All(it => mesh.Uvs[1][it] == new Vector2(99_999, 100_000)));
        Check(mesh.Uvs[0][^1] == mesh.Uvs[0][3] && first.localBounds.size.z == 200 && AreInstancedTogether(first, second));
    }

    public static void AParameterReachesTheLayersThatReadItAndOnlyThose()
    {
        FxloomLayeredPlayer spawned = Blast.SpawnAt(default), other = Blast.SpawnAt(default);
        spawned.SetFloat("_heat", 0.25f);
        spawned.SetFloat("_unread", 1);
        Check(Layers(spawned).Select(it => Sent(it, "_heat").x).SequenceEqual([0.25f, 0, 0, 0, 0, 0.25f]));
        Check(new[] { 0, 3, 5 }.All(it => AreInstancedTogether(Layers(spawned)[it], Layers(other)[it])));
        int materials = Count<Material>();
        spawned.SetColor("_glow", Color.black);
        Check(Count<Material>() == materials + 2 && Sent(Layers(spawned)[5], "_glow").x == 0 && Sent(Layers(other)[5], "_glow").x == 1);
        Check(Debug.Log.Count == 0);
        spawned.SetFloat("_hat", 1);
        Check(Debug.Log.Remove("A/blast has no property _hat."));
    }

    public static void AVariantIsSpawnedByItsName()
    {
        MeshRenderer enemy = Cube(Standard());
        FxloomLayeredPlayer spawned = Blast.Spawn(enemy.gameObject, "ice");
        Check(enemy.sharedMaterial.name == "A/blast.ice" && Layers(spawned)[0].sharedMaterial.name == "A/blast.ring-layer.ice");
        int objects = Count<GameObject>();
        Throws<ArgumentException>(() => Blast.SpawnAt(default, "fire"));
        Check(Count<GameObject>() == objects);
    }

    public static void TheObjectHasItsPassesUntilTheEnd()
    {
        Material own = Standard();
        MeshRenderer enemy = Cube(own), level = Cube(own);
        Blast.SpawnAt(default, default, parent: level.transform);
        FxloomLayeredPlayer spawned = Blast.Spawn(enemy.gameObject);
        spawned.SetFloat("_heat", 0.25f);
        spawned.Seek(1);
        Frame(0.25);
        Check(spawned.transform.parent == enemy.transform && level.sharedMaterial == own && Sent(enemy, "_heat").x == 0.25f);
        Near(Shown(enemy), 1.25);
        Frame(0.5);
        Check(enemy.sharedMaterial == own && enemy.Block.Count == 0 && enemy.GetComponents<MonoBehaviour>().Length == 0);
    }

    public static void ALaterEffectTakesTheObjectOverAndLeavesTheLayers()
    {
        Material own = Standard(), zap = Material.Load("B/zap");
        MeshRenderer enemy = Cube(own);
        FxloomPlayer.Play(enemy.gameObject, zap);
        FxloomLayeredPlayer first = Blast.Spawn(enemy.gameObject);
        Frame(1);
        var second = Assets.Prefab<BurstLayers>("B/burst").Spawn(enemy.gameObject);
        Check(Layers(first)[0].sharedMaterial.name == "A/blast.ring-layer");
        Frame(1);
        Check(first == null && enemy.sharedMaterial.name == "B/burst");
        Near(Shown(enemy), 1);
        FxloomPlayer.Play(enemy.gameObject, zap);
        Check(Layers(second)[0].sharedMaterial.name == "B/burst.ring-layer");
        Frame(1);
        Check(second == null && enemy.sharedMaterial == zap);
        FxloomPlayer.Remove(enemy.gameObject);
        Check(enemy.sharedMaterial == own);
    }

    public static void AnEffectOnAChildAndOneOnItsParentEndInEitherOrder()
    {
        Material own = Standard(), zap = Material.Load("B/zap");
        Func<GameObject, Action>[] effects =
        [
            it => Blast.Spawn(it).Remove,
            it => FxloomPlayer.Play(it, Material.Load("A/hit")).Remove,
        ];
        foreach (Func<GameObject, Action> start in effects)
        {
            MeshRenderer enemy = Cube(own), sword = Drawing<MeshRenderer>(enemy.gameObject, own);
            Action end = start(enemy.gameObject);
            FxloomPlayer onSword = FxloomPlayer.Play(sword.gameObject, zap);
            Check(enemy.sharedMaterial != own);
            end();
            Frame();
            Check(enemy.sharedMaterial == own && sword.sharedMaterial == zap);

            end = start(enemy.gameObject);
            onSword.Remove();
            Check(sword.sharedMaterial == enemy.sharedMaterial);
            end();
            Frame();
            Check(enemy.sharedMaterial == own && sword.sharedMaterial == own);
        }
    }

    public static void OnePlacedByHandPlaysEachTimeItAppearsAndStays()
    {
        Material own = Standard();
        MeshRenderer enemy = Cube(own);
        BlastLayers placed = Object.Instantiate(Blast, null, false);
        placed.target = enemy.gameObject;
        Func<int> finishes = Finishes(placed);
        Frame();
        Frame(2);
        Check(finishes() == 1 && placed != null && enemy.sharedMaterial != own);
        placed.gameObject.SetActive(false);
        Check(enemy.sharedMaterial == own);
        placed.gameObject.SetActive(true);
        Frame(0.25);
        Near(Shown(Layers(placed)[0]), 0.25);
        Near(Shown(enemy), 0.25);
        placed.Remove();
        Frame();
        Check(placed == null && enemy.sharedMaterial == own);
    }

    public static void AHandlerMayPlayItAgainOrThrow()
    {
        FxloomLayeredPlayer again = Blast.SpawnAt(default), faulty = Blast.SpawnAt(default);
        again.Finished += again.Play;
        faulty.Finished += () => throw new InvalidOperationException();
        Frame(2);
        Check(again != null && again.IsPlaying && faulty == null && Debug.Log.Count == 1);
        Debug.Log.Clear();
    }
}
