# What the shaders run on. docs/running.md lists the keys.
Buffers:
  - Name: Corners
    Format: Float32
    #        x     y    u  v
    Data: [  0.0,  0.8, 2, 0,
             0.9, -0.8, 4, 4,
            -0.9, -0.8, 0, 4 ]
  - Name: Tiles
    Format: Float32
    Channels: 4
    OutputProps: { Width: 2, Height: 2 }
    Data: [ 1.0, 0.4, 0.2, 1,   1.0, 1.0, 0.8, 1,
            1.0, 0.8, 0.2, 1,   0.2, 0.4, 0.8, 1 ]
  - Name: Screen
    Format: Float32
    Channels: 4
    OutputProps: { Width: 256, Height: 256 }
    FillSize: 1048576
    FillValue: 1
Samplers:
  - { Name: Repeating, Address: Repeat, MinFilter: Nearest, MagFilter: Nearest }
DescriptorSets:
  - Resources:
      - { Name: Tiles, Kind: Texture2D, DirectXBinding: { Register: 0 } }
      - { Name: Repeating, Kind: Sampler, DirectXBinding: { Register: 0 } }
Bindings:
  VertexBuffer: Corners
  VertexAttributes:
    - { Name: POSITION, Format: Float32, Channels: 2, Offset: 0 }
    - { Name: TEXCOORD, Format: Float32, Channels: 2, Offset: 8 }
  RenderTarget: Screen
