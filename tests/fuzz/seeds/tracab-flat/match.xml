<root><FrameRate>25</FrameRate><PitchShortSide>6800</PitchShortSide><PitchLongSide>10500</PitchLongSide>
<Phase1StartFrame>1</Phase1StartFrame><Phase1EndFrame>2</Phase1EndFrame><Phase2StartFrame>0</Phase2StartFrame><Phase2EndFrame>0</Phase2EndFrame>
<HomeTeam><ShortName>Reds</ShortName><Players><item><PlayerID>70</PlayerID><LastName>Winger</LastName><JerseyNo>7</JerseyNo></item></Players></HomeTeam></root>
