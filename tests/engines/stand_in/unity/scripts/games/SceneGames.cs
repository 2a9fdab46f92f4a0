// The scripts that tell a shader of the scene: the ground, the depth texture and the sun.

static class SceneGames
{
    static Collider Floor(float height, GameObject parent = null)
    {
        var floor = new GameObject("floor", parent).AddComponent<Collider>();
        floor.transform.position = new Vector3(0, height, 0);
        return floor;
    }

    static Light Sun(float intensity)
    {
        var sun = new GameObject("sun").AddComponent<Light>();
        sun.intensity = intensity;
        return sun;
    }

    public static void AShadowLiesOnTheNearestGroundThatIsNotTheCharactersOwn()
    {
        var character = new GameObject("character");
        character.transform.position = new Vector3(0, 4, 0);
        MeshRenderer body = Drawing<MeshRenderer>(character, Material.Load("A/shadow"));
        body.transform.position = character.transform.position;
        ShadowGround probe = character.AddComponent<ShadowGround>();
        Collider[] floors = [Floor(-2), Floor(1), Floor(-5), Floor(6), Floor(3, character)];
        Frame();
        Frame();
        Check(Sent(body, "_ground_y").x == 1 && body.bounds.min.y == 1);
        Near(body.bounds.max.x, 0.5 + 3.5 * probe.longestShadow);

        Frame(0, () => Array.ForEach(floors, it => Object.DestroyImmediate(it.gameObject)));
        Check(Sent(body, "_ground_y").x == 1);
        probe.enabled = false;
        Check(body.bounds.min.y == 3.5f);
    }

    public static void ACameraKeepsADepthTextureBesideWhatItHad()
    {
        var camera = new GameObject("camera").AddComponent<Camera>();
        camera.depthTextureMode = DepthTextureMode.MotionVectors;
        Camera.onPreCull(camera);
        Check(camera.depthTextureMode == (DepthTextureMode.Depth | DepthTextureMode.MotionVectors));
    }

    public static void ASpriteIsToldOfTheSunSourceOrElseTheBrightestLightThatIsOn()
    {
        Light dim = Sun(0.25f), bright = Sun(1);
        Sun(9).type = LightType.Point;
        float Fed()
        {
            Frame();
            Camera.onPreCull(new GameObject("camera").AddComponent<Camera>());
            return Shader.Globals[Shader.PropertyToID("_FxLightColor")].x;
        }
        Near(Fed(), 1);
        RenderSettings.sun = dim;
        Near(Fed(), 0.25);
        RenderSettings.sun = null;
        bright.gameObject.SetActive(false);
        Near(Fed(), 0.25);
    }
}
