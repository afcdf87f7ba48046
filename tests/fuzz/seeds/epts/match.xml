<main><FrameRate>25</FrameRate><FieldSize><Width>105</Width><Height>68</Height></FieldSize>
<ProviderParameter><Name>first_half_start</Name><Value>1</Value></ProviderParameter>
<Teams><Team id="A"><Name>A</Name></Team><Team id="B"><Name>B</Name></Team></Teams>
<Players><Player id="a" teamId="A"><ShirtNumber>7</ShirtNumber></Player><Player id="b" teamId="B"/></Players>
<Channel id="x"><Unit>normalized</Unit></Channel>
<PlayerChannels>
<PlayerChannel id="ax" channelId="x" playerId="a"/>
<PlayerChannel id="ay" channelId="y" playerId="a"/>
<PlayerChannel id="bx" channelId="x" playerId="b"/>
<PlayerChannel id="by" channelId="y" playerId="b"/>
</PlayerChannels>
<DataFormatSpecification startFrame="1" separator=":"><StringRegister/><SplitRegister separator=";">
<SplitRegister separator=","><PlayerChannelRef playerChannelId="ax"/><PlayerChannelRef playerChannelId="ay"/></SplitRegister>
<SplitRegister separator=","><PlayerChannelRef playerChannelId="bx"/><PlayerChannelRef playerChannelId="by"/></SplitRegister>
</SplitRegister><SplitRegister separator=","><BallChannelRef channelId="x"/><BallChannelRef channelId="y"/></SplitRegister>
</DataFormatSpecification></main>
