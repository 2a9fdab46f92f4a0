// A/burn reads a model's material, its rest position and its transform.

static class SharingGames
{
    static T[] Enemy<T>(Material skin, Material steel) where T : Renderer
    {
        var root = new GameObject("enemy");
        return [Drawing<T>(root, skin), Drawing<T>(root, steel, skin)];
    }

    static GameObject Root(Renderer[] enemy) => enemy[0].transform.parent.gameObject;

    public static void FiveHundredObjectsShareOneMaterialAndCostNothingInAFrame()
    {
        Material hit = Material.Load("A/hit"), own = Standard();
        int materials = Count<Material>();
        MeshRenderer[] cubes = [.. Enumerable.Range(0, 500).Select(_ => Cube(own))];
        for (int index = 0; index < cubes.Length; index++)
        {
            FxloomPlayer player = FxloomPlayer.Play(cubes[index].gameObject, hit);
            player.Seek(index / 1000f);
            player.SetFloat("_flash", index);
        }
        Frame();
        Writes = 0;
        Frame(0.1);
        Check(Writes == 0 && Count<Material>() == materials && AreInstancedTogether(cubes) && Sent(cubes[7], "_flash").x == 7);
        Near(Shown(cubes[300]), 0.4);
    }

    public static void ALoopThatTheGameLeavesAloneGetsNoBlock()
    {
        MeshRenderer cube = Cube(Standard());
        FxloomPlayer.Apply(cube.gameObject, Material.Load("A/menu"));
        Frame(1);
        Check(cube.Block.Count == 0);
    }

    public static void AHundredModelsShareTheirPartsMaterialsAndGiveThemBack()
    {
        Material burn = Material.Load("A/burn"), skin = Standard(0), steel = Standard();
        int materials = Count<Material>();
        MeshRenderer[][] enemies = [.. Enumerable.Range(0, 100).Select(_ => Enemy<MeshRenderer>(skin, steel))];
        foreach (MeshRenderer[] enemy in enemies) BurnModel.Apply(Root(enemy), burn).SetProgress(0.5f);
        Check(Count<Material>() == materials + 2 && AreInstancedTogether([.. enemies.Select(it => it[1])]));
        Check(Sent(enemies[9][0], "_FxColor").x == 0 && Sent(enemies[9][1], "_FxColor").x == 1);

        burn.SetFloat("_width", 3);
        Frame();
        Check(Sent(enemies[9][0], "_width").x == 3 && Sent(enemies[9][0], "_FxColor").x == 0);

        BurnModel.Remove(Root(enemies[0]));
        Check(enemies[0][1].sharedMaterials.SequenceEqual([steel, skin]) && enemies[0][1].Block.Count == 0);
        LoadScene();
        Check(Count<Material>() == materials);
    }

    public static void APartWhoseOwnMaterialHasChangedGetsNoStaleCopy()
    {
        Material burn = Material.Load("A/burn"), skin = Standard(0);
        MeshRenderer first = Cube(skin), second = Cube(skin);
        BurnModel.Apply(first.gameObject, burn);
        skin.SetVector("_Color", Color.white);
        BurnModel.Apply(second.gameObject, burn);
        Check(Sent(first, "_FxColor").x == 0 && Sent(second, "_FxColor").x == 1);
    }

    public static void AnyParameterCanBeSetOnOneModel()
    {
        Material burn = Material.Load("A/burn"), skin = Standard(0);
        MeshRenderer first = Cube(skin), second = Cube(skin);
        BurnModel effect = BurnModel.Apply(first.gameObject, burn);
        BurnModel.Apply(second.gameObject, burn);
        effect.Play();
        effect.SetFloat("_width", 5);
        burn.SetFloat("_width", 2);
        burn.SetFloat("_progress", 0.5f);
        Frame(0.25);
        Check(Sent(first, "_width").x == 5 && Sent(second, "_width").x == 2 && Sent(first, "_progress").x == 0.5f);
        Check(first.Block.Count == 0 && Sent(first, "_FxColor").x == 0);
        Near(Shown(first), 0.25);
    }

    public static void ASkinnedModelStaysWithTheSrpBatcher()
    {
        Material burn = Material.Load("A/burn"), skin = Standard();
        var mesh = new Mesh();
        foreach (bool isUrp in new[] { false, true })
        {
            GraphicsSettings.currentRenderPipeline = isUrp ? new object() : null;
            SkinnedMeshRenderer[] both = [Drawing<SkinnedMeshRenderer>(null, skin), Drawing<SkinnedMeshRenderer>(null, skin)];
            foreach (SkinnedMeshRenderer it in both) it.sharedMesh = mesh;
            foreach (SkinnedMeshRenderer it in both) FxloomPlayer.Play(it.gameObject, burn);
            Frame(0.5, () => both[0].transform.position = new Vector3(4, 0, 0));
            Check((both[0].Block.Count == 0) == isUrp && (both[0].sharedMaterial != both[1].sharedMaterial) == isUrp);
            Check(Sent(both[0], "_FxObjectX").w == 4 && Sent(both[1], "_FxObjectX").w == 0);
            Check(((Texture2D)both[0].sharedMaterial.GetTexture("_FxRestMap")).Texels[0].z == 3);
            Near(Shown(both[0]), 0.5);
        }
    }

    public static void AnotherVariantKeepsTheObjectsValuesAndAnotherEffectDropsThem()
    {
        Material own = Standard(), ice = Material.Load("A/hit.ice");
        MeshRenderer cube = Cube(own);
        var block = new MaterialPropertyBlock();
        block.SetVector(Shader.PropertyToID("_Color"), Color.black);
        cube.SetPropertyBlock(block);
        FxloomPlayer.Play(cube.gameObject, Material.Load("A/hit")).SetFloat("_flash", 2);
        FxloomPlayer.Play(cube.gameObject, ice);
        Check(cube.sharedMaterial == ice && Sent(cube, "_flash").x == 2);
        BurnModel.Apply(cube.gameObject, Material.Load("A/burn"));
        FxloomPlayer.Play(cube.gameObject, ice);
        Check(Sent(cube, "_flash").x == 0);
        FxloomPlayer.Remove(cube.gameObject);
        Check(cube.sharedMaterial == own && cube.Block.Keys.Single() == Shader.PropertyToID("_Color"));
    }

    public static void PlayingAnAssignedMaterialLeavesTheOthers()
    {
        Material own = Standard(), hit = Material.Load("A/hit");
        var root = new GameObject("enemy");
        MeshRenderer body = Drawing<MeshRenderer>(root, own, hit), sword = Drawing<MeshRenderer>(root, Material.Load("A/menu"));
        FxloomPlayer.Play(root, hit);
        Frame(0.5);
        Check(body.sharedMaterials.SequenceEqual([own, hit]) && sword.Block.Count == 0);
        Near(Shown(body), 0.5);

        var sparks = Drawing<ParticleSystemRenderer>(null, own);
        FxloomPlayer.Play(sparks.gameObject, hit);
        Check(sparks.sharedMaterial == hit);
    }

    public static void AChildsAssignedEffectComesBackWithItsValuesAfterOneOnItsParent()
    {
        Material burn = Material.Load("A/burn"), hit = Material.Load("A/hit");
        foreach (Func<GameObject, Action> cover in new Func<GameObject, Action>[]
        {
            root => FxloomPlayer.Play(root, hit).Remove,
            root => ZapModel.Apply(root, Material.Load("B/zap")).Remove,
        })
        {
            var root = new GameObject("enemy");
            MeshRenderer sword = Drawing<MeshRenderer>(root, burn);
            FxloomPlayer own = FxloomPlayer.Of(sword.gameObject);
            own.SetFloat("_width", 5);
            Frame();
            Action uncover = cover(root);
            Material shown = sword.sharedMaterial;
            root.SetActive(false);
            root.SetActive(true);
            own.SetProgress(0.5f);
            Frame(0.1);
            Check(sword.sharedMaterial == shown && shown.shader != burn.shader);
            Near(Shown(sword), 0.1);
            uncover();
            Frame();
            Check(sword.sharedMaterial != null && Sent(sword, "_width").x == 5);
            Near(Shown(sword), 0.4);
            own.Remove();
            Check(sword.sharedMaterial == burn);
        }
    }

    public static void AnEffectThatEndedUnderAnotherLeavesNoCopyToComeBack()
    {
        Material burn = Material.Load("A/burn"), hit = Material.Load("A/hit");
        foreach (bool isAssignedAbove in new[] { false, true })
        {
            var root = new GameObject("enemy");
            MeshRenderer sword = Drawing<MeshRenderer>(root, burn);
            FxloomPlayer own = FxloomPlayer.Of(isAssignedAbove ? root : sword.gameObject);
            own.SetFloat("_width", 5);
            FxloomPlayer later = FxloomPlayer.Play(isAssignedAbove ? sword.gameObject : root, hit);
            own.Remove();
            Frame(0.25);
            Near(Shown(sword), 0.25);
            later.Remove();
            Check(sword.sharedMaterial == burn);
        }
    }

    public static void PlayingAChildsAssignedEffectTakesItBackFromItsParent()
    {
        Material burn = Material.Load("A/burn");
        var root = new GameObject("enemy");
        MeshRenderer sword = Drawing<MeshRenderer>(root, burn);
        FxloomPlayer.Of(sword.gameObject).SetFloat("_width", 5);
        FxloomPlayer.Play(root, Material.Load("A/hit"));
        FxloomPlayer again = FxloomPlayer.Play(sword.gameObject, burn);
        Frame();
        Check(sword.sharedMaterial.shader == burn.shader);
        again.Remove();
        Check(sword.sharedMaterial == burn);
    }

    public static void AColorReachesTheShaderAlikeFromABlockAndFromAMaterial()
    {
        MeshRenderer cube = Cube(Material.Load("A/hit"));
        FxloomPlayer player = FxloomPlayer.Of(cube.gameObject);
        var grey = new Color(0.5f, 0.5f, 0.5f, 1);
        player.SetColor("_tint", grey);
        player.SetColor("_glow", grey);
        Check(Sent(cube, "_tint") == (Vector4)grey.linear && Sent(cube, "_glow") == (Vector4)grey && AreInstancedTogether(cube));
    }

    public static void GradientsCurvesAndMatricesGoToAMaterialOrToOneObject()
    {
        Material hit = Material.Load("A/hit");
        MeshRenderer first = Cube(hit), second = Cube(hit);
        Vector4[] Texels(Renderer drawn, string property) => ((Texture2D)drawn.sharedMaterial.GetTexture(property)).Texels;
        int textures = Count<Texture2D>();
        FxloomMaterials.SetGradient(hit, "_heat", new Gradient(Color.black, Color.black));
        FxloomMaterials.SetGradient(hit, "_heat", new Gradient(Color.black, Color.white));
        FxloomMaterials.SetMatrix(hit, "_warp", new Matrix4x4(new Vector3(1, 0, 0)));
        Throws<ArgumentException>(() => FxloomMaterials.SetMatrix(hit, "_heat", default));
        Throws<ArgumentException>(() => FxloomMaterials.SetCurve(hit, "_flash", new AnimationCurve(at => at)));
        FxloomPlayer player = FxloomPlayer.Of(first.gameObject);
        player.SetCurve("_reach", new AnimationCurve(at => 3 * at));
        player.SetMatrix("_warp", new Matrix4x4(new Vector3(2, 0, 0)));
        Near(Texels(first, "_heat")[511].x, 0.214);
        Check(Texels(first, "_reach")[^1].x == 3 && second.sharedMaterial.GetTexture("_reach") == null);
        Check(Sent(first, "_warp_column_4").x == 2 && Sent(second, "_warp_column_4").x == 1);
        LoadScene();
        Check(Count<Texture2D>() == textures + 1);
    }

    public static void ACloneOutlivesItsOriginalAndKnowsItsOwnMaterials()
    {
        Material skin = Standard(0);
        MeshRenderer original = Cube(skin);
        BurnModel.Apply(original.gameObject, Material.Load("A/burn")).SetFloat("_width", 5);
        MeshRenderer clone = Object.Instantiate(original.gameObject).GetComponents<MeshRenderer>()[0];
        Frame(1, () => Object.Destroy(original.gameObject));
        Check(clone.sharedMaterial != null && Sent(clone, "_FxColor").x == 0);
        BurnModel.Remove(clone.gameObject);
        Check(clone.sharedMaterial == skin);
    }

    public static void AnObjectThatWasNeverActiveLeaksNothing()
    {
        Material burn = Material.Load("A/burn");
        MeshRenderer pooled = Cube(Standard());
        int materials = Count<Material>();
        pooled.gameObject.SetActive(false);
        BurnModel.Apply(pooled.gameObject, burn).Stop();
        Frame(1, () => Object.Destroy(pooled.gameObject));
        Frame();
        Check(Count<Material>() == materials);
    }

    public static void EffectsOfTwoFoldersReplaceOneAnother()
    {
        Material own = Standard(), other = Material.Load("B/zap");
        MeshRenderer cube = Cube(own);
        FxloomPlayer.Play(cube.gameObject, other);
        ZapModel zap = ZapModel.Apply(cube.gameObject, other);
        Check(!typeof(FxloomPlayer).IsInstanceOfType(zap));
        zap.Play();
        Frame(0.5);
        Near(Shown(cube), 0.5);
        FxloomPlayer.Play(cube.gameObject, Material.Load("A/hit")).Remove();
        Frame(1);
        Check(cube.sharedMaterial == own && cube.Block.Count == 0);
    }
}
